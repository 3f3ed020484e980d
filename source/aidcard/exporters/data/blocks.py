"""Build the JSON records of sequences, flows, displays, diagrams, books and cards."""

from pathlib import PureWindowsPath
from urllib.parse import unquote

from aidcard.analysis.index import Named
from aidcard.document.variant import CardVariant
from aidcard.exporters.data.common import JsonWriter, Record, name, names
from aidcard.model.base import heading
from aidcard.model.book import Book, Rule
from aidcard.model.card import Card, Place
from aidcard.model.diagram import Diagram, DiagramBox, DiagramPicture
from aidcard.model.display import Axis, Display, Part, Size
from aidcard.model.flow import Flow, Node
from aidcard.model.scalars import MM
from aidcard.model.sequence import Only, Sequence, Series, Step, values_of
from aidcard.model.table import Grid


def sequence_record(writer: JsonWriter, sequence: Sequence) -> Record:
    return writer.block(sequence) | {"steps": [_step(writer, step) for step in sequence.steps]}


def _step(writer: JsonWriter, step: Step) -> Record:
    goto = step.goto and writer.element(step.goto) | {
        "to": writer.target(step.goto.to),
        "when": writer.text(step.goto.when),
    }
    return writer.item(step) | {
        "label": writer.index.labels[step.at] or None,
        "number": writer.index.numbers[step.at] if writer.index.labels[step.at] else None,
        "title": writer.text(step.title),
        "text": writer.text(step.text),
        "book-text": writer.text(step.book_text),
        "rule": writer.rule(step.rule),
        "aside": writer.remarks(step.aside),
        **writer.sidebar(step.sidebar),
        **writer.colour(step.colour),
        "side": names(step.side),
        "optional": step.optional,
        "when": writer.text(step.when),
        "only": [_only(writer, only) for only in step.only],
        "each": name(step.each),
        "until": writer.text(step.until),
        "order": step.order,
        "call": name(step.call),
        "advance": name(step.advance),
        "goto": goto,
        "steps": [_step(writer, inner) for inner in step.steps],
    }


def _only(writer: JsonWriter, only: Only) -> Record:
    clock = writer.index.clocks.get(only.id)
    values = (v for typed in only.values.names for v in (values_of(typed, clock) if clock else ()))
    return {"clock": only.id, "values": list(values)}


def flow_record(writer: JsonWriter, flow: Flow) -> Record:
    groups = [
        writer.item(group)
        | {
            "title": writer.plain(heading(group)),
            "rule": writer.rule(group.rule),
            "group": name(group.group),
        }
        for group in flow.groups
    ]
    return writer.block(flow) | {"nodes": [_node(writer, n) for n in flow.nodes], "groups": groups}


def _node(writer: JsonWriter, node: Node) -> Record:
    return writer.item(node) | {
        "title": writer.text(node.title),
        "text": writer.text(node.text),
        "ask": writer.text(node.ask),
        "rule": writer.rule(node.rule),
        "aside": writer.remarks(node.aside),
        "arrows": [
            writer.element(arrow)
            | {"to": writer.target(arrow.to), "label": writer.text(arrow.label)}
            for arrow in node.arrows
        ],
        **writer.colour(node.colour),
        "end": node.end,
        "elsewhere": writer.text(node.elsewhere),
        "group": name(node.group),
    }


def display_record(writer: JsonWriter, display: Display) -> Record:
    rows = [
        writer.item(row)
        | {
            "label": writer.text(row.label),
            "note": writer.text(row.note),
            "parts": [_part(writer, display, part) for part in row.parts],
        }
        for row in display.rows
    ]
    marks = [writer.mark(mark, look) for mark, look in display.looks]
    return writer.block(display) | {"rows": rows, "marks": marks}


def _part(writer: JsonWriter, display: Display, part: Part) -> Record:
    axes, counter = part.axes(writer.index.clocks), part.counter or display.counter

    spaces: list[Record] = []
    if part.track:
        marks = [(mark, _places(axes[0], mark.spaces)) for mark in part.marks]
        notes = [(note, axes[0].picked(note.name)) for note in part.notes]
        for n, space in enumerate(axes[0].names):
            text = "\n".join(writer.plain(note.text) for note, places in notes if n in places)
            marked = [mark.at for mark, places in marks if n in places]
            spaces.append(
                {"name": writer.plain(space), "row": None, "text": text or None, "marks": marked}
            )
    elif part.grid:
        areas = [(m, _places(axes[0], m.row), _places(axes[1], m.column)) for m in part.marks]
        for r, row in enumerate(axes[0].names):
            cells = part.grid.rows[r].cells if isinstance(part.grid, Grid) else ()
            spaces += (
                {
                    "name": writer.plain(column),
                    "row": writer.plain(row),
                    "text": (writer.plain(cells[c]) if c < len(cells) else "") or None,
                    "marks": [m.at for m, rows, columns in areas if r in rows and c in columns],
                }
                for c, column in enumerate(axes[1].names)
            )
    return writer.item(part) | {
        "kind": "track" if part.track else "grid" if part.grid else "box",
        "title": writer.text(part.box or part.label),
        "text": writer.text(part.text),
        "counters": None if axes else part.counters.count,
        "counter": _size(counter.width, counter.height),
        "clock": axes[0].clock.id if part.track and axes[0].clock else None,
        "spaces": spaces,
        **writer.colour(part.colour),
    }


def _places(axis: Axis, names: Series | None) -> set[int]:
    """Return the indexes of the spaces that `names` picks on an axis, or all if it is None."""
    return axis.picked(*names.names) if names else set(range(len(axis.names)))


def _size(width: float, height: float) -> Record:
    return {"width": round(width / MM, 2), "height": round(height / MM, 2)}


def diagram_record(writer: JsonWriter, diagram: Diagram) -> Record:
    return writer.block(diagram) | _box_contents(writer, diagram, diagram.counter)


def _box_contents(writer: JsonWriter, holder: Diagram | DiagramBox, counter: Size) -> Record:
    boxes = [
        writer.item(box)
        | {"title": writer.text(box.title), "rule": writer.rule(box.rule)}
        | {"text": writer.text(box.text), **writer.colour(box.colour)}
        | _box_contents(writer, box, box.counter or counter)
        for box in holder.boxes
    ]
    pictures = [_picture(writer, picture) for picture in holder.pictures]
    return {"counter": _size(counter.width, counter.height), "pictures": pictures, "boxes": boxes}


def _picture(writer: JsonWriter, picture: DiagramPicture) -> Record:
    names = (run.link or _without_folders(unquote(run.image)) for run in picture.image.runs)
    callouts = [
        writer.element(callout)
        | {"x": callout.to.x, "y": callout.to.y}
        | {"text": writer.plain(callout.text), "rule": writer.rule(callout.rule)}
        for callout in picture.callouts
    ]
    return writer.item(picture) | {
        "image": next(filter(None, names), None),
        "title": writer.text(picture.title),
        "hex": writer.text(picture.hex),
        "count": picture.count or 1,
        "text": writer.text(picture.text),
        "values": writer.text(picture.values),
        **writer.colour(picture.colour),
        "callouts": callouts,
    }


def book_record(writer: JsonWriter, book: Book) -> Record:
    return writer.item(book) | {
        "title": writer.plain(heading(book)),
        "prefix": book.prefix or None,
        "text": writer.text(book.text),
        "back-text": writer.text(book.back_text),
        "rules": [_rule(writer, book, rule) for rule in book.rules],
        "numbers": [
            writer.element(known) | {"number": known.name, "title": writer.text(known.title)}
            for known in book.numbers
        ],
    }


def _without_folders(name: str) -> str:
    """Cut an absolute path to its file name, to hide the author's folders. Both slashes count."""
    path = PureWindowsPath(name)
    return path.name if path.anchor else name


def _rule(writer: JsonWriter, book: Book, rule: Rule) -> Record:
    figures = [
        writer.item(figure)
        | {
            "number": writer.index.numbers[figure.at] or None,
            "image": _without_folders(figure.image.name),
            "caption": writer.text(figure.caption),
        }
        for figure in rule.figure
    ]
    return writer.item(rule) | {
        "number": writer.index.printed_number(Named(rule, book)) or None,
        "title": writer.text(rule.title),
        "text": writer.text(rule.text),
        "optional": rule.optional,
        **writer.sidebar(rule.sidebar),
        "exception": writer.remarks(rule.exception),
        "show": names(rule.show),
        "figure": figures,
        "example": writer.remarks(rule.example),
        "play-note": writer.remarks(rule.play_note),
        "design-note": writer.remarks(rule.design_note),
        "index": [writer.plain(entry) for entry in rule.index],
        "rules": [_rule(writer, book, inner) for inner in rule.rules],
    }


def card_record(writer: JsonWriter, card: Card) -> Record:
    def prints(place: Place) -> bool:
        block = writer.index.blocks.get(place.block.name)
        return bool(block and CardVariant.of(card, writer.index.game).placed(place, block))

    return {
        "id": card.id,
        "title": writer.text(card.title),
        "size": _size(card.size.width, card.size.height),
        "side": card.side[0].name if card.side else None,
        "optional-rules": card.optional_rules,
        "faces": [
            {"name": key or "pages", "blocks": names(p.block for p in face.blocks if prints(p))}
            for key, face in card.faces.items()
        ],
    }
