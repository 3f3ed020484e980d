"""Undoes what spreadsheets do to cells: `1-2` becomes a date, and `2:1` a time."""

import re
from datetime import date, timedelta
from itertools import pairwise

from aidcard.importers.parts import Cell, Row
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.tables.keys import is_key, is_odds, is_void, names_roll, numbers_in
from aidcard.model.numbering import letters
from aidcard.model.ranges import plain_dashes

_MONTHS = {
    name: number
    for number, names in enumerate(
        [
            *("jan janv january ene gen", "feb fév févr february", "mar mär mrz mars march"),
            *("apr avr abr april", "may mai mag", "jun juin giu june", "jul juil lug july"),
            *("aug août ago august", "sep sept set september", "oct okt ott october"),
            *("nov november", "dec dez déc dic december"),
        ],
        1,
    )
    for name in names.split()
}
_NAMED = re.compile(
    r"(?:(\d\d?)[-./ ]+)?([^\W\d]{3,9})\.?(?:[-./ ]+(\d\d?)(?!\d))?(?:[-,/ ]+(\d{4}))?"
)
_FIGURES = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{4}|\d\d?)(?:[ T]0?0:00(?::00)?)?")
_TIME = re.compile(r"(\d\d?):(\d\d)(:00)?(?: ?([AP])M)?", re.I)
_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|NUM!|NULL!|ERROR!|WERT!)|Err:5\d\d|#{4,}")


def name_of(cell: Cell) -> str:
    return f"{letters(cell.column + 1)}{cell.at.line}"


def _date(cell: Cell) -> list[tuple[int, int]]:
    """If a cell looks like a date, return the ranges that it may have been: (1, 2) for `2-Jan`."""
    pairs: list[tuple[int, int]] = []
    if cell.exact or not 3 < len(cell.words) <= 24 or cell.words.isdecimal():
        return pairs
    words = plain_dashes(cell.words).lower()
    if (named := _NAMED.fullmatch(words)) and named[2] in _MONTHS:
        figures = [int(group) % 100 for group in named.group(1, 3, 4) if group]
        pairs = [(_MONTHS[named[2]], figure) for figure in figures[: 1 + (figures[:1] == [1])]]
    elif match := _FIGURES.fullmatch(words):
        a, b, year = int(match[1]), int(match[3]), int(match[4])
        a, b, year = (b, year, a) if a > 31 else (a, b, year)
        if 1 <= min(a, b) <= 12 and max(a, b) <= 31 and (year > 31 or len(match[4]) == 2):
            pairs = [(a, b), (a * b, year % 100)] if 1 in (a, b) else [(a, b)]
    return [(min(a, b or 100), max(a, b or 100)) for a, b in pairs]


def _serial(cell: Cell) -> list[tuple[int, int]]:
    """Like `_date`, for a date that shows as Excel's day number, such as 45659."""
    if cell.exact or not re.fullmatch(r"4[0-9]{4}", cell.words):
        return []
    day = date(1899, 12, 30) + timedelta(int(cell.words))
    return [(min(day.month, day.day), max(day.month, day.day))]


def _time(cell: Cell) -> tuple[int, int] | None:
    match = None if cell.exact else _TIME.fullmatch(cell.words)
    if not match or not (match[3] or match[4] or "0" in (match[1][0], match[2][0])):
        return None
    hour = int(match[1]) % 12 + (12 if match[4] in "Pp" else 0) if match[4] else int(match[1])
    return (hour, int(match[2])) if hour and 0 < int(match[2]) <= 12 else None


def may_be_key(cell: Cell) -> bool:
    return is_key(cell) or bool(_date(cell))


def _ranges(line: Row, dated: dict[Cell, list[tuple[int, int]]]) -> dict[Cell, str]:
    """Turn dates back into ranges, if those exactly fill the gaps between the other keys."""
    cells = [cell for cell in line if not is_void(cell)] if any(c in dated for c in line) else []
    if len(cells) < 2:
        return {}
    for order in (cells, cells[::-1]):
        ends: list[tuple[float, float]] = []
        for cell in order:
            if cell in dated:
                fits = [p for p in dated[cell] if p[0] < p[1] and _follows(ends, p[0])]
                after = [
                    n for c in order[len(ends) + 1 : len(ends) + 2] if (n := numbers_in(c.words))
                ]
                exact = [p for p in fits if after and p[1] + 1 == after[0].low]
                if not fits:
                    break
                ends.append((exact or fits)[0])
            elif numbers := numbers_in(cell.words):
                ends.append((numbers.low, numbers.high))
            else:
                break
        placed = list(zip(order, ends, strict=False))
        if len(ends) == len(order) and all(
            _follows([low], high[0]) for (a, low), (b, high) in pairwise(placed) if a in dated
        ):
            return {cell: f"{low}-{high}" for cell, (low, high) in placed if cell in dated}
    return {}


def _follows(ends: list[tuple[float, float]], low: float) -> bool:
    return not ends or ends[-1][1] + 1 == low or (ends[-1][1] % 10 == 6 and ends[-1][1] + 5 == low)


def _odds(line: Row) -> dict[Cell, str]:
    """Turn times back into odds, if all the keys are then odds in order."""
    cells = [cell for cell in line if cell.words]
    times = {cell: time for cell in cells if (time := _time(cell))}
    ratios = [a / b for a, b in times.values()]
    others = all(cell in times or is_odds(cell) for cell in cells)
    clock = any(re.search(r"^\d+:(?:00|15|30|45)", cell.words) for cell in cells)
    if (
        not others
        or clock
        or len(cells) < 2
        or ratios not in (sorted(ratios), sorted(ratios)[::-1])
    ):
        return {}
    return {cell: f"{a}:{b}" for cell, (a, b) in times.items()}


def recover(rows: list[Row], remarks: ImportNotes) -> list[str]:
    """Restore ranges and odds that became dates or times, and return notes on doubtful cells."""
    header, body = rows[0], rows[1:]
    floats = [row for row in body if re.fullmatch(r"-?\d+\.0", row[0].words) and not row[0].exact]
    for row in floats if names_roll(header[0].words) else ():
        remarks.gather(header[0].at, "removed the .0 from these keys", row[0].words)
        row[0] = row[0].holding(row[0].words[:-2])
    columns = [[row[n] for row in body if n < len(row)] for n in range(len(header))]
    corrected = _odds(header[1:]) | _odds(columns[0])
    dates = {cell: pairs for row in rows for cell in row if (pairs := _date(cell))}
    # Except in the keys of a roll, 45659 is just a number.
    rolled = (line for head, line in zip(header, columns, strict=True) if names_roll(head.words))
    dates |= {cell: pairs for line in rolled for cell in line if (pairs := _serial(cell))}
    for line in (header[1:], *columns, *(row[1:] for row in body)) if dates else ():
        corrected |= {
            cell: key for cell, key in _ranges(line, dates).items() if cell not in corrected
        }
    # A column that has only dates probably has real dates.
    dated = [len(line) > 2 and all(_date(c) or _time(c) for c in line) for line in columns]
    doubts = []
    for row in rows:
        for n, cell in enumerate(row):
            if cell in corrected:
                kind = "time" if ":" in corrected[cell] else "date"
                words = f"a spreadsheet turned cell {name_of(cell)} into the {kind} `{cell.words}`"
                remarks.say(cell.at, f"{words}; it is `{corrected[cell]}` again")
                row[n] = cell.holding(corrected[cell])
            elif row is not header and 0 < n < len(dated) and dated[n]:
                words = (
                    "kept these as dates and times; retype any that a spreadsheet made by mistake"
                )
                remarks.gather(header[0].at, words, f"{cell.words} in {name_of(cell)}", Kind.CHECK)
            elif (cell in dates and _date(cell)) or _time(cell):
                a, b = _time(cell) or _date(cell)[0]
                kind, sign = ("time", ":") if _time(cell) else ("date", "-")
                guess = f"{a}{sign}{b}" + (f", {b}-{a} or {a}/{b}" if kind == "date" else "")
                words = f"cell {name_of(cell)} holds the {kind} `{cell.words}`, which a "
                words += f"spreadsheet may have made from {guess}"
                remarks.say(cell.at, f"{words}; it is kept: retype it if it is wrong", Kind.CHECK)
                doubts.append(f"A spreadsheet may have made {cell.text} from {guess}.")
            elif not cell.exact and _ERROR.fullmatch(cell.words):
                words = f"cell {name_of(cell)} holds a spreadsheet's error, `{cell.words}`"
                remarks.say(
                    cell.at, f"{words}; text that starts with +, - or = can cause it", Kind.CHECK
                )
                doubts.append(f"A spreadsheet left {cell.text} in place of a cell.")
    return doubts
