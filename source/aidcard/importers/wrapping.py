"""Rejoins lines that a page wrapped, for a PDF and for text that was copied from one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from aidcard.importers.text import BREAK
from aidcard.model.markup import Run

_WORD = re.compile(r"[^\W\d_]+(?:[-‐][^\W\d_]+)*")
_HYPHENS = "-‐\u00ad"
_LAST, _FIRST = re.compile(rf"([^\W\d_]{{1,40}})[{_HYPHENS}]$"), re.compile(r"[^\W\d_]+")
# Chinese and Japanese have no spaces between their words.
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_ENDED = re.compile(r"[.!?:;…。！？](?: ?»|[\"'“”’«)\]⁰¹²³⁴-⁹†‡])*$")


def is_finished(line: str) -> bool:
    return bool(_ENDED.search(line[-6:]))


def runs_on(before: str, after: str) -> bool:
    """Return whether the words alone show that a sentence continues from one line to the next."""
    broken = bool(_LAST.search(before[-41:])) and after[:1].isalpha()
    return broken or (not is_finished(before) and after.lstrip('(“"‘')[:1].islower())


def unwrapped(runs: Iterable[Run]) -> list[Run]:
    """Turn each line break that is in the middle of a long sentence into a space."""
    found = list(runs)
    breaks = [n for n, run in enumerate(found) if run.attributes == BREAK.attributes]
    ends = [-1, *breaks, len(found)]
    lines = ["".join(run.text for run in found[a + 1 : b]).strip() for a, b in pairwise(ends)]
    for n, (before, after) in zip(breaks, pairwise(lines), strict=True):
        if len(before) > 30 and runs_on(before, after):
            found[n] = Run(" ")
    return found


class Spelling:
    """The words of a document, which show whether a hyphen at a line's end belongs to its word."""

    def __init__(self, lines: Iterable[str]) -> None:
        lines = list(lines)
        self._counts: Counter[str] = Counter()
        head, broken = "", list[tuple[str, str]]()
        for line in lines:
            words = _WORD.findall(line.lower().replace("‐", "-"))
            broken += [(head, words[0].partition("-")[0])] if head and words else []
            ends_broken = line.rstrip().endswith(tuple(_HYPHENS))
            for word in words[bool(head) : len(words) - ends_broken]:
                # "out-of-supply" may be broken at either hyphen.
                self._counts.update({word, *map("-".join, pairwise(word.split("-")))})
            head = words[-1].rpartition("-")[2] if ends_broken and words else ""
        # Many programs break a word only at a hyphen that it has already.
        added, kept = (
            sum(a + sign + b in self._counts for a, b in set(broken)) for sign in ("", "-")
        )
        is_common = added or len(broken) * 30 > len(lines)
        self._hyphenates = bool(is_common) and kept < 3 * max(added, 1)
        self._second_halves = {word.rpartition("-")[2] for word in self._counts if "-" in word}

    def joint(self, before: str, after: str) -> tuple[int, str]:
        """Return how many characters to take off the first line, and what to put between them."""
        head, tail = _LAST.search(before[-41:]), _FIRST.match(after)
        if head and tail:
            if tail[0] in ("and", "or", "und", "oder") and not self._counts[head[1] + tail[0]]:
                return 0, " "
            return int(before[-1] == "\u00ad" or not self._is_compound(head[1], tail[0])), ""
        # Some languages and programs repeat a word's own hyphen on the next line.
        if head and re.match(r"[-‐][^\W\d_]", after):
            return 1, ""
        tight = (
            re.search(r"\S[-‐–—/]$", before[-2:])
            or _UNSPACED.match(before[-1:])
            or re.match(r"—\w", after)
        )
        return 0, "" if tight else " "

    def _is_compound(self, head: str, tail: str) -> bool:
        first, second, counts = head.lower(), tail.lower(), self._counts
        if counts[first + second] or counts[f"{first}-{second}"]:
            return counts[f"{first}-{second}"] > counts[first + second]
        if not self._hyphenates or (tail[0].isupper() and not head.isupper()):
            return True
        is_word = counts[second] or second in self._second_halves
        return bool(min(len(first), len(second)) > 2 and counts[first] and is_word)

    def joined(self, lines: Sequence[str]) -> str:
        return "".join(run.text for run in self.joined_runs([[Run(line)] for line in lines]))

    def joined_runs(self, lines: Iterable[Sequence[Run]]) -> list[Run]:
        runs: list[Run] = []
        before = ""
        for line in filter(None, lines):
            words = "".join(run.text for run in line if not run.image)
            if runs:
                cut, between = self.joint(before, words)
                last = runs[-1]
                if last.image:
                    runs.append(Run(" "))
                else:
                    runs[-1] = replace(last, text=last.text[: len(last.text) - cut] + between)
            runs += line
            before = words
        return runs
