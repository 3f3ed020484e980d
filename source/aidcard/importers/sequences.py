"""Imports an outline as a sequence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from aidcard.editing.writer import OneLine
from aidcard.importers.draft import Keys
from aidcard.importers.markers import is_dotted, label_of
from aidcard.importers.outline import Entry
from aidcard.importers.parts import ImportLocation
from aidcard.importers.records import ImportNotes
from aidcard.model.numbering import BULLET, Numbering

_NUMBER = r"(?:[A-Z]{1,4} ?)?[1-9]\d?(?:\.\d{1,3}){1,4}[a-z]?"
_RANGE = rf"{_NUMBER}(?: ?[-–] ?{_NUMBER})?"
_CITED = re.compile(
    rf" ?(?:\(|\\?\[)(?i:(?:see )?(?:rules? |sections? |cases? |§ ?)?)"
    rf"(?P<numbers>{_RANGE}(?:(?:[,;] ?| and | & ){_RANGE})*)(?:\)|\\?\])"
)
_LEAD = re.compile(r"\*\*(?P<bold>[^*]+?)[:.]?\*\*(?:[:.]| [-–—]|(?<=[:.]\*\*)|$) ?(?P<rest>.*)")
_NAMED = re.compile(r"(?P<name>[^:.,*\[]{1,50}?)(?::| [-–—]) (?P<rest>.+)")
_END = re.compile(r"\**+[.:;]?\**")
_LONGEST_TITLE = 60


def cited(text: str, at: ImportLocation, remarks: ImportNotes) -> tuple[str, Keys]:
    """Turn a final "(5.37)" into the key `rule`, and such a number inside the text into a link."""
    rules: list[str] = []

    def taken(match: re.Match[str]) -> str:
        if not match.start():
            return match[0]
        numbers = [
            re.sub(" ?[-–] ?", "-", number) for number in re.findall(_RANGE, match["numbers"])
        ]
        for number in numbers:
            remarks.gather(at.on(0), "read these as rule numbers", number)
        if _END.fullmatch(text, match.end()):
            rules.extend(numbers)
            remarks.used_up.append(match[0])
            return ""
        return re.sub(_RANGE, r"[[\g<0>]]", match[0]) if "[" not in match[0] else match[0]

    rest = _CITED.sub(taken, text)
    return rest, {"rule": rules[0] if len(rules) == 1 else tuple(rules)} if rules else {}


def sequence_of(entries: list[Entry], remarks: ImportNotes) -> Keys:
    styles: dict[int, Counter[str]] = defaultdict(Counter)

    def budget(entries: list[Entry], depth: int) -> None:
        for entry in entries:
            style = entry.count.style
            styles[depth]["1" if style[0] == "1" else style] += 1
            budget(entry.entries, depth + 1)

    budget(entries, 0)
    numbering = Numbering(tuple(styles[n].most_common(1)[0][0] for n in range(len(styles))))
    # Steps are numbered automatically. A level whose numbers skip gets bullets, with the numbers in
    # the text.
    skipping = set(_miscounted(entries, 0, numbering))
    numbering = Numbering(
        tuple(BULLET if n in skipping else numbering.style(n) for n in range(len(styles)))
    )
    usual = all(numbering.style(n) == Numbering(()).style(n) for n in styles)
    keys: Keys = {} if usual else {"numbering": " ".join(numbering.styles)}
    return keys | {"steps": _steps(entries, 0, numbering, remarks)}


def _miscounted(entries: list[Entry], depth: int, numbering: Numbering) -> Iterator[int]:
    """Yield the levels on which automatic numbering would change the number of a step."""
    for count, entry in enumerate(entries, 1):
        typed = "" if entry.count.style == BULLET else label_of(entry.item.marker)
        if typed and not is_dotted(typed) and typed != numbering.label(depth, count):
            yield depth
        yield from _miscounted(entry.entries, depth + 1, numbering)


def _steps(
    entries: list[Entry], depth: int, numbering: Numbering, remarks: ImportNotes
) -> list[str | Keys]:
    # Items on the top level are phases if they have steps of their own.
    phases = not depth and any(entry.entries for entry in entries)
    steps: list[str | Keys] = []
    for count, entry in enumerate(entries, 1):
        item = entry.item
        step = _wording(entry, phases, remarks)
        typed = "" if entry.count.style == "bullet" else label_of(item.marker)
        printed = numbering.label(depth, count)
        if typed and not printed and not is_dotted(typed):
            key, number = (
                ("title", item.marker) if "title" in step else ("text", f"**{item.marker}**")
            )
            step[key] = f"{number} {step.get(key, '')}".strip()
            words = "counting would change the numbers of these steps, so they are in the text"
            remarks.gather(item.at, words, typed)
        elif (typed.removesuffix(".0").rpartition(".")[2]) != printed:
            if is_dotted(typed) and "rule" not in step:
                step["rule"] = typed
            words = f"step {typed or 'with a bullet'} will print as {printed or 'a bullet'}"
            remarks.say(item.at, f"{words}, since steps are counted")
        if entry.entries:
            step["steps"] = _steps(entry.entries, depth + 1, numbering, remarks)
        one_line = len(step) > 1 and "steps" not in step and not entry.more
        steps.append(
            step["text"] if list(step) == ["text"] else OneLine(step) if one_line else step
        )
    return steps


def _wording(entry: Entry, phase: bool, remarks: ImportNotes) -> Keys:
    at = entry.item.at
    title, text = "", entry.item.text
    heads = phase or bool(entry.entries)
    bare = _CITED.sub("", text).rstrip(":")
    if lead := _LEAD.fullmatch(text):
        title, text = lead["bold"], lead["rest"]
    elif heads and (named := _NAMED.fullmatch(bare)) and _is_name(named["name"]):
        title, _, text = re.sub(r"(?::| [-–—]) ", "\n", text, count=1).partition("\n")
    elif heads and len(bare) <= _LONGEST_TITLE and bare[-1:] not in ".!?;,":
        # "Choose one:" introduces its steps, so it is not a title.
        title, text = (
            (text.rstrip(":"), "")
            if text[-1] != ":" or (" " in bare and bare.istitle())
            else ("", text)
        )
    title, first = cited(title, at, remarks)
    text, second = cited(text, at, remarks)
    found = [keys["rule"] for keys in (first, second) if keys]
    rules = tuple(
        n
        for cited_rules in found
        for n in ((cited_rules,) if isinstance(cited_rules, str) else cited_rules)
    )
    text = "\n\n".join(filter(None, [text, *entry.more]))
    keys: Keys = {"title": title, "text": text, "rule": rules[0] if len(rules) == 1 else rules}
    return {name: value for name, value in keys.items() if value}


def _is_name(words: str) -> bool:
    """Return whether some words look like a title rather than a sentence."""
    long = [word for word in words.split() if len(word) > 3]
    return len(words.split()) <= 2 or (len(long) < 6 and not any(w[0].islower() for w in long))
