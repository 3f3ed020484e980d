import pytest

import aidcard
from aidcard.diagnostics import CODES
from case_files import read_cases
from helpers import write

CASES = list(read_cases())


@pytest.mark.parametrize("case", CASES, ids=str)
def test_case(case, tmp_path):
    found = aidcard.check(write(tmp_path, case.text, "game.yaml"), layout=case.code == "overflow")
    wanted = {case.code, *(code for code, _, _ in case.expected)}
    found = [each for each in found if each.severity != "note" or each.code in wanted]
    found.sort(key=lambda each: (each.line, each.code))
    expected = sorted(case.expected, key=lambda each: (each[1], each[0]))
    report = "\n".join(map(str, found))
    assert [(each.code, each.line) for each in found] == [each[:2] for each in expected], report
    for finding, (_, line, words) in zip(found, expected, strict=True):
        assert words in f"{finding.message} {finding.hint}", report
        assert finding.hint
        assert case.text.splitlines()[line - 1].strip()[:100].replace("\t", " ") in str(finding)


def test_each_code_that_a_file_can_cause_has_a_case():
    of_the_machine = {"cannot-import", "would-overwrite", "cannot-write", "stopped", "encoding"}
    of_other_files = {
        "bad-layout",
        "unused-layout",
        "replaced-layout",
        "unknown-revision",
        "faulty-revision",
    }
    of_other_files |= {"same-revision", "unused-erratum", "lost-revision", "low-resolution"}
    of_other_files |= {"undescribed-picture"}
    of_shops = {"wrong-shop", "shop-resolution", "outside-safe-area", "hairline", "ink-limit"}
    of_other_files |= of_shops | {"small-reversed-type", "page-count"}
    # Those of translations and of series have tests of their own.
    of_other_files |= {code for code in CODES if "translation" in code or "override" in code}
    of_other_files |= {"base-changed"}
    assert {case.code for case in CASES} == set(CODES) - of_the_machine - of_other_files
