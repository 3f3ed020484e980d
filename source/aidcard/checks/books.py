"""Check the rule numbers, prefixes and page size of each book."""

from collections.abc import Iterator

from aidcard.analysis.rule_numbers import NumberedRule, numbered
from aidcard.checks.context import CheckContext
from aidcard.diagnostics import Problem
from aidcard.model.base import address
from aidcard.model.book import Book, Rule
from aidcard.model.scalars import MM

SMALLEST_PAGE = 100 * MM


def check_numbers(context: CheckContext) -> Iterator[Problem]:
    for book in context.game.books:
        taken: dict[str, NumberedRule] = {}
        # The latest rule at each depth.
        latest: list[NumberedRule] = []
        for current in numbered(book):
            at = address(current.rule.at, "number") if current.rule.number else current.rule.at
            before = latest[current.depth] if current.depth < len(latest) else None
            latest[current.depth :] = [current]
            if current.astray:
                yield _misplaced_number(current, latest[-2] if current.depth else None, at)
            elif (
                current.number
                and (other := taken.setdefault(current.number, current)) is not current
            ):
                name = f"“{other.rule.title.source}”" if other.rule.title else "an earlier rule"
                hint = "change one `number`; to add a rule between 3 and 4, write `number: 3a`"
                if other.depth != current.depth:
                    hint = "`case` allows ten sections in a chapter; write `numbering: decimal`"
                yield Problem(
                    "number-clash", at, f"{name} also has the number {current.number}", hint
                )
            elif before and _is_out_of_order(book, before, current):
                message = f"{current.number} comes after {before.number}"
                yield Problem("number-clash", at, message, "move the rule, or change its `number`")


def _misplaced_number(current: NumberedRule, parent: NumberedRule | None, at: str) -> Problem:
    where = (
        f"under {parent.number or 'a rule without a number'}" if parent else "at the top of a book"
    )
    hint = "write the full number in the style of the book's `numbering`, or write `number: none`"
    if parent and not parent.number:
        hint = "rules under `number: none` have no numbers; move this rule out to the same level"
    return Problem("bad-value", at, f"the number {current.rule.number} does not fit {where}", hint)


def _is_out_of_order(book: Book, before: NumberedRule, current: NumberedRule) -> bool:
    def count(number: str) -> int | None:
        last = (number if current.depth else number.removesuffix(".0")).rpartition(".")[2]
        return book.numbering.count(current.depth, last)

    first, second = (
        count(entry.number) if current.rule.number else None for entry in (before, current)
    )
    return first is not None and second is not None and second < first


def check_ids_like_numbers(context: CheckContext) -> Iterator[Problem]:
    """Report an id such as `II` that is also another rule's number: their anchors clash."""
    index = context.index
    for book in context.game.books:
        members = index.members[book.at]
        rules = {index.numbers[rule.at]: rule for rule in members if isinstance(rule, Rule)}
        for member in members:
            if member.id and rules.get(member.id, member) is not member:
                message = f"the id `{member.id}` is also the number of another rule"
                hint = "change the id to a word, such as `movement`"
                yield Problem("duplicate-id", address(member.at, "id"), message, hint)


def check_sizes(context: CheckContext) -> Iterator[Problem]:
    for book in context.game.books:
        if min(book.size.width, book.size.height) < SMALLEST_PAGE - 0.01:
            message, hint = (
                "this page is too small for a book",
                "write a `size` of 100 mm or more on each side",
            )
            yield Problem("bad-value", address(book.at, "size"), message, hint)
        for name, length, most in (("thickness", book.thickness, 1), ("spine", book.spine, 100)):
            if length and length.points > most * MM + 0.001:
                message, hint = f"this `{name}` is too large", f"write at most {most}mm"
                yield Problem("bad-value", address(book.at, name), message, hint)
        if book.min_type and book.max_type and book.min_type.points > book.max_type.points:
            message, hint = "`min-type` is larger than `max-type`", "swap them"
            yield Problem("bad-value", address(book.at, "min-type"), message, hint)


def check_prefixes(context: CheckContext) -> Iterator[Problem]:
    index, seen = context.index, dict[tuple[str, str], Book]()
    for book in context.game.books:
        numbers = (
            index.numbers[rule.at] for rule in index.members[book.at] if isinstance(rule, Rule)
        )
        firsts = [(n, seen.setdefault((book.prefix, n), book)) for n in numbers if n]
        if clash := next(((n, first) for n, first in firsts if first is not book), None):
            message = f"`{book.id}` and `{clash[1].id}` both have a rule {clash[0]}"
            hint = "add a `prefix` to one of the books, so that a reference shows its book"
            yield Problem("no-prefix", book.at, message, hint)


def check_typed_numbers(context: CheckContext) -> Iterator[Problem]:
    for rule in context.every(Rule):
        number, line = context.index.numbers[rule.at], rule.title or rule.text
        typed = line.source.partition(" ")[0] if line else ""
        if line and number and "." in typed and typed.rstrip(".") in (number, f"{number}.0"):
            hint = "remove it, because aidcard adds the numbers; to choose one, use `number`"
            yield Problem("repeated-word", line.at, f"{typed} would print twice", hint, typed)
