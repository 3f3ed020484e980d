"""Reads the sentences below a table that say what a roll past its ends counts as."""

import re
from functools import cache
from math import inf

from aidcard.editing.writer import OneLine
from aidcard.importers.draft import Keys
from aidcard.importers.records import ImportNotes
from aidcard.importers.tables.keys import keys_in, names_roll, numbers_in
from aidcard.importers.tables.piece import Piece
from aidcard.importers.text import literal, words_of
from aidcard.model.phrases import built_in, languages
from aidcard.model.ranges import normalize_text, open_ends, word_pattern

_ENDS = {"rolls": ("low", "high"), "shifts": ("left", "right"), "top": ("low",)}
_ENDS |= {"bottom": ("high",)}
_SENTENCE_END = re.compile(r"(?<=\.) +|(?<=。)")
# On a page, a remark in italics may look like the rest of the full line above it.
_LINE_END = re.compile(r"<br>| (?=\*[^*]+\*$)")
_NUMBER = re.compile(r"(?<![\w-])-?\d{1,4}\b")
_LONGEST = 600


def from_notes(
    notes: list[str], piece: Piece, remarks: ImportNotes
) -> tuple[Keys | str, list[str]]:
    """Return the table's `beyond`, and the rest of the notes."""
    ends: Keys = {}
    others = []
    for note in notes:
        found, rest = read(note, piece)
        ends |= found
        others += [rest] if rest else []
        remarks.used_up += [words_of(note)] if found else []
    if ends:
        remarks.say(piece.at, "read what happens past the table's ends as its `beyond`")
    return ends["all"] if set(ends) == {"all"} else OneLine(ends), others


def read(note: str, piece: Piece) -> tuple[Keys, str]:
    """Return what a note says about the ends of a table, and its other sentences."""
    if len(note) > _LONGEST or "\n" in note:
        return {}, note
    parts = [_read_line(line, piece) for line in _LINE_END.split(note)]
    ends = {end: value for found, _ in parts for end, value in found.items()}
    return ends, "<br>".join(rest for _, rest in parts if rest) if ends else note


def _read_line(note: str, piece: Piece) -> tuple[Keys, str]:
    ends: Keys = {}
    others = []
    sentences = _SENTENCE_END.split(words_of(note))
    for sentence in filter(None, sentences):
        found = _printed(sentence) or _typed(sentence, piece)
        ends |= found
        others += [] if found else [sentence]
    return ends, literal(" ".join(others)) if ends else note


@cache
def _phrases() -> list[tuple[str, str, str]]:
    return [
        (" ".join(text.split()), name.partition("-")[0], name.partition("-")[2])
        for language in languages()
        for name, text in built_in(language).items()
        if name.startswith(("nearest-", "beyond-"))
    ]


def _printed(sentence: str) -> Keys:
    """Read a sentence that aidcard itself prints."""
    for phrase, kind, end in _phrases():
        rest = sentence.removeprefix(phrase).strip()
        if sentence.startswith(phrase) and bool(rest) == (kind == "beyond"):
            return dict.fromkeys(_ENDS.get(end, (end,)), literal(rest) or "nearest")
    return {}


def _typed(sentence: str, piece: Piece) -> Keys:
    """Read a sentence such as "Treat rolls above 12 as 12", if it says nothing else."""
    text = normalize_text(sentence)
    numbers, template = _NUMBER.findall(text), _NUMBER.sub("#", text)
    open_end = "|".join(open_ends().values())
    claims = list(re.finditer(rf"(?<!\w)({open_end})(?!\w)([^#]*)#", template))
    rest = re.sub(rf"(?<!\w)(?:{open_end})(?!\w)|\b\d?[dwk]\d+\b", " ", template)
    is_plain = all(re.fullmatch(word_pattern("counts-as"), w) for w in re.findall(r"\w+", rest))
    if not (claims and is_plain and len(numbers) == 2 * len(claims)):
        return {}
    is_across = names_roll(piece.over) and not names_roll(piece.header[0].words)
    keys = keys_in(piece.header[1:] if is_across else piece.column(0))
    low = min((key.low for key in keys), default=inf)
    high = max((key.high for key in keys), default=inf)
    ends: Keys = {}
    for claim, limit, value in zip(claims, numbers[::2], map(int, numbers[1::2]), strict=True):
        past = numbers_in(claim[1].replace("#", limit))
        if past and value == high and past.high == inf and past.low - high in (0, 1):
            ends["high"] = "nearest"
        elif past and value == low and past.low == -inf and low - past.high in (0, 1):
            ends["low"] = "nearest"
        else:
            return {}
    return ends
