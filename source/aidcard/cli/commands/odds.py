"""`aidcard odds`"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from aidcard.analysis.odds.chance import percent
from aidcard.cli.options import format_option, root_option
from aidcard.cli.report import show_errors
from aidcard.diagnostics import GameError, printable
from aidcard.tasks.odds import ColumnOdds, NoSuchOdds, OddsQuery, TableOdds, odds

# In characters.
_BAR_WIDTH, _MAX_RESULT_WIDTH, _MAX_FRACTION_WIDTH = 30, 40, 21


@click.command("odds")
@click.argument("game")
@click.argument("table")
@click.option("--column", metavar="KEY", help="Show only this column. A number selects its column.")
@click.option("--row", metavar="KEY", help="Show only this row, if the roll picks the column.")
@click.option("--part", metavar="NAME", help="Show only this part of a split column.")
@click.option("--modifier", type=int, default=0, metavar="N", help="Add this number to the roll.")
@click.option("--mean", metavar="CODE", help="Show the average count of a result code, such as H.")
@click.option(
    "--with",
    "applied",
    multiple=True,
    metavar="ID",
    help="Apply the modifier with this id. Write ID=N for one that takes a number.",
)
@click.option(
    "--input", "inputs", multiple=True, metavar="ID=VALUE", help="Answer an input of a procedure."
)
@click.option("--vary", metavar="ID", help="Show the odds for each answer to this input.")
@format_option("json")
@root_option
def command(
    game: str,
    table: str,
    column: str | None,
    row: str | None,
    part: str | None,
    modifier: int,
    mean: str | None,
    applied: tuple[str, ...],
    inputs: tuple[str, ...],
    vary: str | None,
    form: str,
    root: Path | None,
) -> None:
    """Show the exact chance of each result.

    TABLE is the id of a table that has a roll, or of a procedure.
    """
    if column is not None and row is not None:
        raise click.UsageError("Use either --column or --row, not both.")
    try:
        query = OddsQuery(
            table=table,
            column=column,
            row=row,
            part=part,
            modifier=modifier,
            applied=applied,
            inputs=inputs,
            vary=vary,
        )
        table_odds = odds(game, query, root)
    except GameError as error:
        show_errors(error.findings)
        sys.exit(1)
    except NoSuchOdds as error:
        raise click.UsageError(printable(str(error))) from error
    if mean is not None and mean not in table_odds.columns[0].means:
        codes = ", ".join(table_odds.columns[0].means) or "none"
        raise click.UsageError(printable(f"the legend has no code `{mean}`; it has: {codes}"))
    named = list(dict.fromkeys(key for c in table_odds.columns for key in c.named))
    if form == "json":
        left_out = {"not-counted": named} if named else {}
        click.echo(json.dumps({**_as_json(table_odds, mean), **left_out}, indent=2))
        return
    roll = table_odds.roll + (f" {modifier:+}" if modifier else "")
    roll += f", with {', '.join(applied)}" if applied else ""
    lines = _chance_lines(table_odds) if mean is None else _mean_lines(table_odds, mean)
    for line in (f"{table_odds.title}, {roll}".removesuffix(", "), *lines):
        click.echo(printable(line).rstrip())
    if named:
        click.echo(printable(f"\nNot counted, because no total picks them: {', '.join(named)}"))


def _as_json(table_odds: TableOdds, mean: str | None) -> dict[str, list[dict[str, str]]]:
    def label(column: ColumnOdds) -> dict[str, str]:
        return {table_odds.axis: column.key} | ({"part": column.part} if column.part else {})

    if mean is not None:
        return {
            "means": [
                label(column) | {"mean": str(column.means[mean])} for column in table_odds.columns
            ]
        }
    several = len(table_odds.columns) > 1
    return {
        "odds": [
            (label(column) if several else {}) | {"result": result, "chance": str(chance)}
            for column in table_odds.columns
            for result, chance in column.chances.items()
        ]
    }


def _bar(share: float) -> str:
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return block * max(round(share * _BAR_WIDTH), 1) if share else ""


def _chance_lines(table_odds: TableOdds) -> Iterator[str]:
    chances = [pair for column in table_odds.columns for pair in column.chances.items()]
    result_width = min(max(len(result or "(empty)") for result, _ in chances), _MAX_RESULT_WIDTH)
    # The fractions of many dice are too long to read; `--format json` has them.
    fraction_width = max(len(str(chance)) for _, chance in chances)
    for column in table_odds.columns:
        yield from ("", f"{column.key} {column.part}") if column.key else ("",)
        for result, chance in column.chances.items():
            exact = (
                f"{chance!s:>{fraction_width}}  " if fraction_width <= _MAX_FRACTION_WIDTH else ""
            )
            name = result or "(empty)"
            yield f"  {name:<{result_width}}  {exact}{percent(chance):>6}  {_bar(float(chance))}"
        if table_odds.counted:
            means = (f"{float(column.means[code]):.2f} {code}" for code in table_odds.counted)
            yield f"  mean: {', '.join(means)}"


def _mean_lines(table_odds: TableOdds, code: str) -> Iterator[str]:
    names = [f"{column.key} {column.part}".strip() for column in table_odds.columns]
    highest = max(column.means[code] for column in table_odds.columns) or 1
    yield f"Mean count of {code}"
    for name, column in zip(names, table_odds.columns, strict=True):
        mean = column.means[code]
        yield f"  {name:>{max(map(len, names))}}  {float(mean):6.2f}  {_bar(float(mean / highest))}"
