"""Works out which die a table uses, and whether the roll is in its rows, columns or cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from math import inf, isinf

from aidcard.analysis.odds.chance import dice_of
from aidcard.importers.parts import Row
from aidcard.importers.tables.keys import (
    are_keys,
    die_in,
    from_zero,
    is_key,
    is_void,
    keys_in,
    looks_like_key,
    names_roll,
    numbers_in,
    starts_with_die,
)
from aidcard.importers.tables.piece import Piece
from aidcard.model.dice import Roll
from aidcard.model.ranges import Numbers, is_otherwise

# Under these headings, 1 to 6 is more likely a roll than a level, a turn or a range.
_NEUTRAL = re.compile(r"|#|n[or]?\.?|number|result|total|key|value", re.I)
_COUNTED = re.compile(
    r"level|range|turn|round|score|rank|size|dist|strength|cost|year|age|hex|point|player"
    r"|stufe|runde|reichweite|spieler|nive[al]|livello|portée|alcance|tour|joueur|jugador",
    re.I,
)


@dataclass(frozen=True)
class Die:
    name: str
    # Whether the die counts from 0.
    zero: bool = False

    @property
    def faces(self) -> list[int]:
        return _faces(self)

    def __str__(self) -> str:
        return f"{self.name} read from 0" if self.zero else self.name


@cache
def _faces(die: Die) -> list[int]:
    roll = Roll.parse(die.name)
    less = sum(throw.sign * throw.count for throw in roll.throws) * die.zero
    return [face - less for face in dice_of(roll).ways]


_USUAL = [
    *map(Die, ["d6", "2d6", "d10"]),
    Die("d10", zero=True),
    *map(Die, ["d20", "d100", "d8", "d12", "3d6", "d4", "2d10", "d66", "d3", "2d4", "2d8"]),
    *map(Die, ["2d12", "4d6", "d30", "d2", "d666", "d1000", "d6-d6"]),
    Die("d100", zero=True),
]
# Without a heading that names a roll, 1 and 2 may just as well be losses or distances.
_LIKELY = [die for die in _USUAL if die.name not in ("d2", "d3")]


@dataclass
class Found:
    """Where a table has its roll: `place` is its rows, columns or cells.

    Each of the `axes` is a row or column of keys that should cover every roll of the die.
    """

    place: str
    axes: list[Row]
    # The roll that a heading names.
    named: str = ""
    # Whether the headings show that this really is a roll.
    sure: bool = True
    across: bool = False
    # Whether a heading says that the die counts from 0.
    zero: bool = False


def _covered(axis: Row) -> Numbers:
    return Numbers.joined(stretch for numbers in keys_in(axis) for stretch in numbers.stretches)


def _ends(axis: Row, zero: bool) -> tuple[float, float]:
    """Return the smallest and the largest number in the keys."""
    keys = keys_in(axis)
    ends = [end for key in keys for stretch in key.stretches for end in stretch if not isinf(end)]
    if zero and any(cell.words == "00" for cell in axis[:1]):
        ends = [end % 100 for end in ends]
    return (min(ends), max(ends)) if ends else (0, 0)


def _has_range(axis: Row) -> bool:
    return any((n := numbers_in(cell.words)) and n.low < n.high for cell in axis)


def exact(axis: Row, dice: Sequence[Die] = _USUAL) -> Die | None:
    """Return the common die whose lowest and highest rolls are those of the keys."""
    ends = {zero: _ends(axis, zero) for zero in (False, True)}
    return next((die for die in dice if ends[die.zero] == (die.faces[0], die.faces[-1])), None)


def tiled(axis: Row, dice: Sequence[Die] = _USUAL) -> Die | None:
    """Like `exact`, but the keys must also contain each roll of the die exactly once."""
    die = exact(axis, dice)
    return die if die and _holds_once(axis, die) else None


def _holds_once(axis: Row, die: Die) -> bool:
    if not all(is_key(cell) or is_void(cell) for cell in axis):
        return False
    keys = sorted(keys_in(axis), key=lambda key: key.low)
    apart = all(a.high < b.low or a & b == Numbers(()) for a, b in pairwise(keys))
    return apart and (covers(axis, die) or any(is_otherwise(cell.words) for cell in axis))


def covers(axis: Row, die: Die) -> bool:
    return not _rolls(die) & ~_covered(axis)


@cache
def _rolls(die: Die) -> Numbers:
    return Numbers.joined((face, face) for face in die.faces)


def is_open(axis: Row) -> bool:
    covered = _covered(axis)
    return bool(covered) and (isinf(covered.low) or isinf(covered.high))


def fitting(axis: Row, others: list[Die]) -> Die | None:
    """Guess the die for keys that may be open-ended, such as `7+`.

    Dice in `others`, which other tables use, are preferred.
    """
    covered = _covered(axis)
    if not is_open(axis):
        return exact(axis)
    if die := next((die for die in others if covers(axis, die)), None):
        return die
    inner = [cell for cell in axis if not is_open([cell])]
    if die := next((d for d in (exact(axis), exact(inner)) if d in _USUAL[:6]), None):
        return die
    for die in _USUAL:
        faces = die.faces
        ends = zip((covered.low, covered.high), (faces[0], faces[-1]), strict=True)
        if all(isinf(key_end) or key_end == end for key_end, end in ends) and not unreached(
            axis, die
        ):
            return die
    return None


def unreached(axis: Row, die: Die) -> bool:
    """Return whether any key is completely outside the die's range."""
    keys, faces = keys_in(axis), die.faces
    return any(key.high < faces[0] or key.low > faces[-1] for key in keys)


def is_selection(axis: Row, die: Die) -> bool:
    """Return whether the keys name only special rolls: the lowest, the highest and a few more."""
    covered = _covered(axis)
    faces = [face for face in die.faces if covered & Numbers(((face, face),))]
    ends = faces[:1] + faces[-1:] == [die.faces[0], die.faces[-1]]
    return ends and len(faces) * 3 <= len(die.faces) and not _has_range(axis)


def as_read(name: str, found: Found) -> Die:
    zero = Die(name, zero=True)
    return zero if found.zero or (zero in _USUAL and exact(found.axes[0]) == zero) else Die(name)


def locate(piece: Piece, title: str, *, told: str, wary: bool) -> Found | None:
    """Find a table's roll.

    `told` is the value of `--roll`. With `wary`, a table is assumed to have no roll unless that is
    clear.
    """
    if not told and _has_a_die_each_way(piece, title):
        return None
    zero = any(map(from_zero, (title, piece.over, piece.header[0].words)))
    found = _located(piece, title, told, wary, zero)
    if not found and told and sum(map(looks_like_key, first := piece.column(0))) * 2 >= len(first):
        # `check` names the keys that cannot be read.
        found = Found("rows", [first])
    return found and replace(found, zero=zero)


def _has_a_die_each_way(piece: Piece, title: str) -> bool:
    """Return whether one of two dice gives the row and the other the column, as no `roll` can."""
    name = die_in(piece.header[0].words) or die_in(title)
    two = re.fullmatch(r"2(d\d+)|(d(\d))\3", name)
    axes = piece.column(0), piece.header[1:]
    return bool(two) and all(tiled(axis, [Die(two[1] or two[2])]) for axis in axes if two)


def looks_rolled(piece: Piece, title: str) -> bool:
    """Return whether a table in which no roll was found still looks as if it has one."""
    if _has_a_die_each_way(piece, title):
        return False
    columns = [piece.column(n) for n in range(len(piece.header))]
    names = [title, piece.over, *(cell.words for cell in columns[0][:1])]
    for head, line in [
        *zip(piece.header, columns, strict=True),
        (piece.header[0], piece.header[1:]),
    ]:
        keys = [cell for cell in line if looks_like_key(cell)]
        if len(keys) < 2 or len(keys) * 2 < sum(not is_void(cell) for cell in line):
            continue
        leads = head is piece.header[0]
        if names_roll(head.words) or (leads and any(map(names_roll, names))):
            return True
        ranged = any(re.search(r"\d ?[-–] ?\d", cell.words) for cell in keys)
        rising = all(a.low < b.low for a, b in pairwise(keys_in(keys)))
        if ranged and rising and not _COUNTED.search(head.words) and (leads or tiled(line)):
            return True
    return False


def _located(piece: Piece, title: str, roll: str, wary: bool, zero: bool) -> Found | None:
    told = bool(roll)
    corner, over = piece.header[0].words, piece.over
    first, top = piece.column(0), piece.header[1:]
    titled = die_in(title)
    columns = [] if piece.split else list(range(len(piece.header)))
    keyed = [n for n in columns if are_keys(piece.column(n)) and not _are_targets(piece.column(n))]
    headed = [n for n in keyed if _rolls_below(piece, n)]
    if len(headed) > 1 or (headed and headed != [0] and not names_roll(corner)):
        named = next(filter(None, (die_in(piece.header[n].words) for n in headed)), titled)
        return Found("cells", [piece.column(n) for n in headed], named)
    if len(top) > 1 and are_keys(top) and names_roll(over) and not names_roll(corner):
        return Found("columns", [top], die_in(over) or titled)
    if are_keys(first) and names_roll(corner):
        return Found("rows", [first], die_in(corner) or titled)
    if len(top) > 1 and are_keys(top) and names_roll(corner):
        return Found("columns", [top], die_in(corner) or titled)
    named = die_in(corner) or die_in(over) or titled
    if found := _in_cells(piece, keyed, named, Die(roll or named, zero)):
        return found
    if are_keys(first):
        # No die has a plus sign, so such keys are a margin or a difference.
        if not (told or titled) and any(cell.words.startswith("+") for cell in first):
            return None
        if told or titled or (not piece.headed and (_has_range(first) or not piece.at.page)):
            return Found("rows", [first], titled, sure=told or bool(titled) or not wary)
        die = tiled(first)
        telling = die and (_has_range(first) or die.faces[0] > 1) and not _COUNTED.search(corner)
        if die and die in _LIKELY and (_NEUTRAL.fullmatch(corner) or (telling and not wary)):
            return Found("rows", [first], sure=False)
    elif len(top) > 1 and are_keys(top):
        unnamed = not (wary or over or _COUNTED.search(corner + title))
        if told or titled or (unnamed and tiled(top) in _USUAL[:9]):
            return Found("columns", [top], titled, sure=told or bool(titled))
    return None


def _are_targets(axis: Row) -> bool:
    """Return whether the keys are scores to reach, such as 3+, 4+ and 5+."""
    return sum(key.high == inf for key in keys_in(axis)) > max(len(axis) / 2, 1)


def _rolls_below(piece: Piece, place: int) -> bool:
    """Return whether the column at index `place` has rolls, and not modifiers or dice counts."""
    words, axis = piece.header[place].words, piece.column(place)
    keys = keys_in(axis)
    rising = all(a.low < b.low for a, b in pairwise(keys)) and len(keys) > 1
    signed = any(cell.words.startswith("+") for cell in axis)
    telling = die_in(words) or not place or (_has_range(axis) and starts_with_die(words))
    return names_roll(words) and rising and not signed and bool(telling)


def _in_cells(piece: Piece, keyed: list[int], named: str, given: Die) -> Found | None:
    """Return the columns or rows whose cells are rolls, if there are any.

    `keyed` has the indexes of the columns to try. `given` is the die that a heading or `--roll`
    names; otherwise its name is empty.
    """
    ranged = [n for n in keyed if _has_range(piece.column(n))]
    # The results may be numbers too, in the last column.
    if (
        len(ranged) > 1
        and keyed == [*ranged, len(piece.header) - 1]
        and not is_key(piece.header[-1])
    ):
        keyed = ranged
    down, sure = [piece.column(n) for n in keyed], bool(given.name)
    if keyed == [0] or (0 in keyed and not all(map(_has_range, down))):
        return None
    along = [row[1:] for row in piece.rows] if len(keyed) == len(piece.header) - 1 else []
    known = [die for die in _LIKELY if die.name != "d4"]

    def die_of(axis: Row) -> Die | None:
        # Keys with an open end, such as `7+`, fit many dice, so the die must be named.
        if sure and len(keys_in(axis)) > 1 and is_open(axis) and _holds_once(axis, given):
            return given
        return tiled(axis, [given] * sure + known) if named or _has_range(axis) else None

    for axes, across in ((down, False), (along if 0 not in keyed else [], True)):
        best = max(Counter(filter(None, map(die_of, axes))).values(), default=0)
        enough = len(axes) > 1 or sure or len(piece.header) == 2
        parted = any(sum(map(is_key, axis)) > 1 for axis in axes)
        if best and best * 2 >= len(axes) and enough and parted:
            return Found("cells", axes, named, sure=sure, across=across)
    return None
