"""Check the groups of a table's modifiers, and find modifiers that have lost their sign."""

import re
from collections.abc import Iterator

from aidcard.checks.context import CheckContext
from aidcard.diagnostics import Problem, suggest
from aidcard.model.modifier import Group, Modifier
from aidcard.model.ranges import DASHES
from aidcard.model.table import Beyond, Keys
from aidcard.model.text import Line, Prose
from aidcard.model.walk import walk

_PLUS = {"row": ("down", "up"), "column": ("right", "left")}
_OUTERMOST = (
    "last|first|nearest|closest|end|highest|lowest|top|bottom|(outer|right|left)[ -]?(most|hand)"
)
_MEANS_NEAREST = re.compile(
    rf"((use|read|take|roll on|resolve( it)? on|stays? (in|on)|(treat|count)s?( it)? as) )?(the )?"
    rf"({_OUTERMOST})( or (the )?({_OUTERMOST}))?( (column|row|line|result|entry|one)s?)?"
    rf"( instead| applies| is used)?(?<!^nearest)",
    re.I,
)
_UNSIGNED = re.compile(rf"(?:([+{DASHES}-]) +)?([1-9]\d?|\?):? +(?!or |to )(\S.*)", re.DOTALL)


def check_groups(context: CheckContext) -> Iterator[Problem]:
    for table in context.game.tables:
        shared = [group for lender in context.index.lenders(table) for group in walk(lender, Group)]
        for group in walk(table, Group):
            if group.plus and group.plus not in _PLUS.get(group.to, ()):
                message = f"`plus: {group.plus}` cannot be used with `to: {group.to}`"
                hint = "use up or down with `to: row`, and left or right with `to: column`"
                yield Problem("bad-value", group.at, message, hint, "plus")
        split = Keys(table.columns.split)
        for group in [*walk(table, Group), *shared] if table.grid else ():
            if group.for_ and not split.find(group.for_.name):
                message = f"the columns of `{table.id}` have no part `{group.for_.name}`"
                hint = "write one of the parts listed under `columns: {split: […]}`"
                hint = suggest(group.for_.name, (part.source for part in split), hint)
                yield Problem("unknown-link", group.for_.at, message, hint)


def check_beyond(context: CheckContext) -> Iterator[Problem]:
    for beyond in context.every(Beyond):
        for line in walk(beyond, Line):
            if line is not beyond.unsure and _MEANS_NEAREST.fullmatch(line.source.strip(" .")):
                message = "this prints in place of a result, but it seems to mean the nearest one"
                hint = "write `nearest`, so that the web reference and the odds give that result"
                yield Problem("means-nearest", line.at, message, hint)


def check_signs(context: CheckContext) -> Iterator[Problem]:
    for modifier in context.every(Modifier):
        if modifier.text and (match := _UNSIGNED.fullmatch(modifier.text.source)):
            sign, size, rest = match.groups()
            fixed = f"{'+' if sign == '+' else '-'}{size} {rest}"
            cause = "a space follows the sign" if sign else "YAML reads the hyphen as a list item"
            message = f"this {size} has no sign because {cause}; it prints as plain text"
            hint = f'for a modifier, write - "{fixed}"; for plain text, start with a word'
            yield Problem("lost-sign", modifier.text.at, message, hint)
    for prose in context.every(Prose):
        minus = re.search(r"(?m)^ *(- \d.*)", prose.source)
        if minus and re.search(r"(?m)^ *\+ \d", prose.source):
            message = "this hyphen prints as a bullet, but it looks like a minus sign"
            hint = f'for a minus, write "-{minus[1][2:]}" in a separate paragraph'
            yield Problem("lost-sign", prose.at, message, hint, minus[1])
