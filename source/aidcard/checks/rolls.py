"""Check that every roll has exactly one row, and that every row can be rolled."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, cached_property, partial
from math import inf, isinf

from aidcard.analysis.odds.chance import dice_of
from aidcard.analysis.odds.lookup import RollAxis, RollBand, TableLookup
from aidcard.analysis.odds.reach import Reach, reach_of
from aidcard.checks.context import CheckContext
from aidcard.checks.describe import describe_chance, describe_modifiers, describe_rolls
from aidcard.checks.keys import allows_unclear_keys, unclear_key
from aidcard.diagnostics import Problem
from aidcard.model.base import heading
from aidcard.model.dice import Roll
from aidcard.model.modifier import Group
from aidcard.model.ranges import Numbers, parse_numbers
from aidcard.model.walk import walk

_COMMON_ROLLS = "d2 d3 d4 d6 d8 d10 d12 d20 d30 d100 d1000 2d4 2d6 2d8 2d10 2d12 2d20 3d6 3d10 4d6"
_COMMON_ROLLS += " d6-d6 d66 d666"
# If more rows than this cannot be rolled, they are reported as one problem.
_MAX_REPORTED = 3
_WRITE_KEYS = "write keys such as 1-3 or 6+, or say where the roll is with `roll-in`"


def check_rolls(context: CheckContext) -> Iterator[Problem]:
    for table in context.game.tables:
        if table.roll:
            lookup = TableLookup(table, context.index)
            parts: dict[RollAxis, dict[str, None]] = {scale: {} for scale in lookup.scales}
            owners = table, *context.index.lenders(table)
            # The parts of split columns share their modifiers, unless a group has `for`.
            by_part = table.parts > 1 and any(
                g.for_ for owner in owners for g in walk(owner, Group)
            )
            for column in lookup.lanes:
                parts[column.scale][column.part if by_part else ""] = None
            natural = Numbers.joined((step, step) for step in lookup.ways)
            reach = cache(partial(_reach, lookup, natural))
            for scale, part_names in parts.items():
                check = _AxisCheck(lookup, scale, natural, *reach(*part_names))
                yield from check.problems(allows_unclear_keys(context, table))


def _reach(lookup: TableLookup, natural: Numbers, *parts: str) -> tuple[list[Reach], Numbers]:
    """Return what modifiers can add in each of the column `parts`, and all the modified rolls.

    `natural` has the rolls that the dice give without modifiers.
    """
    reaches = [reach_of(lookup.table, lookup.index, "roll", part) for part in parts]
    sums = (natural + totals for totals in {reach.totals for reach in reaches})
    return reaches, Numbers.joined(stretch for numbers in sums for stretch in numbers.stretches)


class _AxisCheck:
    """Checks the roll keys of one `RollAxis`.

    `natural` has the rolls that are possible without modifiers, and `reached` those with them.
    """

    def __init__(
        self,
        lookup: TableLookup,
        scale: RollAxis,
        natural: Numbers,
        reaches: list[Reach],
        reached: Numbers,
    ) -> None:
        table = lookup.table
        assert table.roll
        self.lookup, self.axis, self.table, self.die = lookup, scale, table, table.roll.source
        self.where = " ".join(filter(None, (scale.name, scale.part)))
        self.where = heading(table).source + (f" under {self.where}" if self.where else "")
        self.natural, self.reaches, self.reached = natural, reaches, reached

    def problems(self, names_allowed: bool) -> Iterator[Problem]:
        unclear = [band for band in self.axis.bands if band.unclear]
        readable = any(band.readable for band in self.axis.bands)
        # If no key is a roll, names such as `1st Corps` are fine, and `roll-in` is missing.
        if readable or not self._roll_in_hint:
            for band in unclear:
                yield unclear_key(band.line.at, band.text, self.where, "rolls", band.unclear)
        if not readable:
            if self._roll_in_hint or names_allowed or not unclear:
                yield self._no_keys()
            return
        yield from self._overlaps()
        if unclear and not names_allowed:
            return
        yield from self._unreachable()
        if not self.axis.otherwise:
            yield from self._gaps()
            yield from self._past_the_ends()

    def _describe(self, steps: Numbers) -> str:
        return describe_rolls(steps, self.lookup.dice)

    def _chance_text(self, steps: Numbers) -> str:
        if not (chance := self.lookup.chance(steps)):
            return "modifiers can give it"
        return f"{self.die} gives {self._describe(steps & self.natural)} {describe_chance(chance)}"

    @cached_property
    def _roll_in_hint(self) -> str:
        """A hint to set `roll-in`, if the columns or the cells look like rolls."""
        grid = self.table.grid
        if grid and self.table.roll_in == "rows":
            if all(parse_numbers(self.lookup.key_text(key)) for key in grid.keys):
                return "the columns have numbers: add `roll-in: columns`"
            if all(any(parse_numbers(cell.source) for cell in row.cells) for row in grid.rows):
                return f"{_WRITE_KEYS}; `roll-in: cells` is for ranges in the cells"
        return ""

    def _no_keys(self) -> Problem:
        hint = self._roll_in_hint or _WRITE_KEYS
        at = self.axis.bands[0].line.at if self.axis.bands else self.table.at
        message = f"no {self.axis.noun} of {self.where} has a roll of {self.die}"
        return Problem("roll-gap", at, message, hint)

    def _overlaps(self) -> Iterator[Problem]:
        noun, reported = self.axis.noun, set()
        furthest: tuple[float, RollBand] | None = None
        for low, high, band in self.axis.stretches:
            if furthest and low <= furthest[0] and band is not furthest[1]:
                first, second = sorted((furthest[1], band), key=lambda row: row.place)
                shared = Numbers(((low, min(high, furthest[0])),))
                message = f"a roll of {self._describe(shared)} has two {noun}s in {self.where}: "
                message += f"{first.text} and {second.text}"
                hint = "remove it from one of the keys"
                hint = (
                    f"{self._chance_text(shared)}; {hint}" if self.lookup.chance(shared) else hint
                )
                if second not in reported:
                    yield Problem("roll-overlap", second.line.at, message, hint)
                reported.add(second)
            furthest = furthest if furthest and furthest[0] >= high else (high, band)
        for band in [band for band in self.axis.bands if band.otherwise][1:]:
            message = f"two {noun}s of {self.where} are `otherwise`"
            yield Problem("roll-overlap", band.line.at, message, "change one of them to a range")

    def _gaps(self) -> Iterator[Problem]:
        """Report natural rolls that have no row, and gaps between rows that modifiers can reach."""
        scale, covered = self.axis, self.axis.covered
        inside = Numbers(((covered.low, covered.high),)) if covered else covered
        wanted = Numbers.joined((*self.natural.stretches, *(self.reached & inside).stretches))
        ending = {high: band for _, high, band in reversed(scale.stretches)}
        starting = {low: band for low, _, band in reversed(scale.stretches)}
        for hole in (~covered).stretches:
            if not (missing := wanted & Numbers((hole,))):
                continue
            below, above = ending.get(hole[0] - 1), starting.get(hole[1] + 1)
            beside = sorted(filter(None, (below, above)), key=lambda band: band.place)
            band, fix = self._gap_fix(missing, beside or list(scale.bands[:1]))
            message = f"a roll of {self._describe(missing)} has no {scale.noun} in {self.where}"
            yield Problem("roll-gap", band.line.at, message, f"{self._chance_text(missing)}; {fix}")

    def _gap_fix(self, missing: Numbers, beside: list[RollBand]) -> tuple[RollBand, str]:
        """Return the row at which to report a gap, and the hint for fixing it."""
        band = beside[-1]
        n = bisect_left(self._unreadable, beside[0].place - 1, key=lambda row: row.place)
        if n < len(self._unreadable) and (typo := self._unreadable[n]).place <= band.place + 1:
            return typo, f"change `{typo.text}` to a roll, such as 4, 1-3 or 6+"
        if other := self._other_dice_hint:
            return band, other
        wider = Numbers.joined((*band.stretches, *missing.stretches))
        wider = Numbers(((wider.low, wider.high),)) if len(band.stretches) == 1 else wider
        key = describe_rolls(wider, self.lookup.dice, as_key=True)
        return band, f"write {key} here, or add a {self.axis.noun}"

    @cached_property
    def _unreadable(self) -> list[RollBand]:
        return [band for band in self.axis.bands if not band.readable]

    @cached_property
    def _other_dice_hint(self) -> str:
        """A hint to change the dice, if the keys match another common roll exactly."""
        game, texts = self.lookup.index.game, [band.text for band in self.axis.bands]
        read = {}
        for percentile in (False, True):
            keys = [parse_numbers(text, percentile=percentile) for text in texts]
            read[percentile] = Numbers.joined(
                stretch for key in keys if key for stretch in key.stretches
            )
        for name in _COMMON_ROLLS.split():
            dice = dice_of(Roll.parse(name), game)
            keyed, ends = read[dice.percentile], (next(iter(dice.ways)), next(reversed(dice.ways)))
            if not keyed or (keyed.low, keyed.high) != ends:
                continue
            other = dice.ways.keys() != self.lookup.dice.ways.keys()
            if other and all(number in keyed for number in dice.ways):
                return f"these {self.axis.noun}s fit {name} exactly: try `roll: {name}`"
        for sides in (10, 100):
            if self.axis.covered == Numbers(((0, sides - 1),)) and self.natural.high == sides:
                return f"these fit a d{sides} that has a 0: add `dice: {{d{sides}: 0-{sides - 1}}}`"
        return ""

    def _unreachable(self) -> Iterator[Problem]:
        if any(reach.vague for reach in self.reaches):
            return
        scale = self.axis
        unused = [
            band
            for band in scale.bands
            if band.readable and (band is scale.otherwise or not band.otherwise)
            if not self.reached
            & (~scale.covered if band.otherwise else Numbers.joined(band.stretches))
        ]
        modified = " with its modifiers" if self.reached != self.natural else ""
        span = self._describe(Numbers(((self.reached.low, self.reached.high),)))
        top = max(scale.stretches, key=lambda stretch: stretch[1], default=None)
        if not unused and top and top[1] > self.reached.high and (other := self._other_dice_hint):
            surplus = self._describe(Numbers(((self.reached.high + 1, top[1]),)))
            message = f"no roll reaches {surplus} in {self.where}"
            hint = f"{self.die} gives {span}; {other}"
            yield Problem("unreachable-row", top[2].line.at, message, hint)
        for band in unused[: 1 if len(unused) > _MAX_REPORTED else _MAX_REPORTED]:
            what = f"{scale.noun} {band.text}" if scale.noun != "target" else "one outcome"
            more = f", or {len(unused) - 1} more" if len(unused) > _MAX_REPORTED else ""
            message = f"no roll reaches {what} of {self.where}{more}"
            fix = self._other_dice_hint or "fix the key, or add the modifiers that reach it"
            hint = f"{self.die}{modified} gives {span}; {fix}"
            yield Problem("unreachable-row", band.line.at, message, hint)

    def _past_the_ends(self) -> Iterator[Problem]:
        covered, beyond = self.axis.covered, self.table.beyond
        if not covered:
            return
        for end, past, limit, way in (
            ("low", (-inf, covered.low - 1), covered.low, "below"),
            ("high", (covered.high + 1, inf), covered.high, "above"),
        ):
            off = self.reached & Numbers((past,)) if not isinf(limit) else None
            # A natural roll outside the table is reported as a gap.
            if not off or off & self.natural or (beyond and beyond.at_end(end)):
                continue
            if end == "low":
                movers = min(self.reaches, key=lambda reach: reach.totals.low).lowering
            else:
                movers = max(self.reaches, key=lambda reach: reach.totals.high).raising
            band = self.axis.band_at(limit)
            assert band
            edge = self._describe(Numbers(((limit, limit),)))
            message = f"modifiers can take a roll on {self.where} {way} {edge}, outside the table"
            # The new key must still cover the rolls that it has now.
            own = next((s for s in band.stretches if s[0] <= limit <= s[1]), (limit, limit))
            inner = own[1] if end == "low" else own[0]
            start = edge if isinf(inner) else self._describe(Numbers(((inner, inner),)))
            key = f"{start} or {'less' if end == 'low' else 'more'}"
            hint = (
                f"{describe_modifiers(movers, self.lookup.index)} can give {self._describe(off)}; "
            )
            hint += f"extend this {self.axis.noun} to `{key}`, or add `beyond: nearest`"
            yield Problem("roll-off-table", band.line.at, message, hint)
