"""Describe a procedure for the script: its inputs, and what picks each table's row and column."""

from aidcard.analysis.odds.procedures import YES_OR_NO, ProcedureReader, Stage
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.resolver import DocumentContext
from aidcard.model.base import heading
from aidcard.model.procedure import Procedure
from aidcard.web.choices import cuts_data, names_data, tests_data, value_data
from aidcard.web.rich import JsonObject, plain_text


def procedure_data(context: DocumentContext, procedure: Procedure) -> JsonObject | None:
    """Return a procedure's data, or None if one of its tables is missing, as a private one is."""
    reader, builder = ProcedureReader(procedure, context.index), PanelBuilder(context, procedure)
    if not reader.is_complete:
        return None
    inputs = [
        {
            "id": item.id,
            "title": plain_text(builder.words(heading(item))),
            "answers": list(map(value_data, answers := reader.answers[item.id])),
            "start": answers.index(reader.defaults[item.id]),
            "tick": answers is YES_OR_NO,
        }
        for item in procedure.inputs
    ]

    def step(stage: Stage, kept: bool) -> JsonObject:
        own, table = stage.step, stage.reader
        picks = {
            axis: {
                "from": [ref.name for ref in refs],
                "keys": list(
                    (reader.places_in_order(stage) if axis == "part" else {}).items()
                    or table.places_by_name(axis).items()
                ),
                "cuts": cuts_data(table.cuts(axis)),
                "odds": table.table.columns.keys == "odds",
            }
            for axis, refs in own.picks.items()
        }
        return {
            "name": own.name,
            "table": own.table.name,
            "title": plain_text(builder.words(heading(table.table))),
            "if": tests_data(own.if_),
            "picks": picks,
            "ends": names_data(own.ends_on) if own.ends_on else [],
            "kept": kept,
        }

    return {"inputs": inputs, "steps": list(map(step, reader.stages, reader.kept))}
