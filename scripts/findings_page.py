"""Rebuild `docs/findings.md` from the codes and the first test case of each.

python scripts/findings_page.py
"""

import contextlib
import runpy
import tempfile
from pathlib import Path

import aidcard
from aidcard.diagnostics import CODES

ROOT = Path(__file__).parent.parent
HEAD = """\
# Findings

<!-- Written by scripts/findings_page.py from the test cases. -->

An **error** stops a build. A **warning** does not, but fails `check --strict`. A **note** is for
your information, and only `check` lists it.

Where a finding is right and the game is too, waive it with `allow: {code: reason}`, on the
thing itself or on what holds it. Faults that would lose or garble content cannot be waived.
"""


def page() -> str:
    cases = runpy.run_path(str(ROOT / "tests" / "case_files.py"))["read_cases"]()
    examples = {case.code: case.text for case in cases if case.number == 1}
    parts = [HEAD]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, code in CODES.items():
            waiver = " It can be waived." * code.waivable
            parts.append(f"## {name}\n\n**{code.severity.title()}.** {code.meaning}{waiver}\n")
            parts.append(f"{code.advice}\n")
            if example := examples.get(name):
                Path("game.yaml").write_text(example, "utf-8")
                found = aidcard.check("game.yaml", layout=name == "overflow")
                finding = next(each for each in found if each.code == name)
                parts.append(f"```yaml\n{example}```\n\n```text\n{finding}\n```\n")
    return "\n".join(parts)


if __name__ == "__main__":
    (ROOT / "docs" / "findings.md").write_text(page(), "utf-8")
