"""Draw the duplex test sheet, which shows how far a printer shifts the back from the front.

The front has pairs of pointers, each marked with a value v. Behind each pair, the back has a line
that is moved by v. Against the light, the line that is between its pointers gives the offset.
"""

from aidcard.impose.assemble import SourcePdfs, assemble
from aidcard.impose.draw import draw_notice
from aidcard.impose.duplex import Duplex
from aidcard.impose.geometry import MarkLine, Point, SheetBox, SheetSide, SheetSize
from aidcard.impose.lettering import Lettering
from aidcard.impose.notice import NoRoom, place_notice
from aidcard.impose.sheets import SheetJob, words_of
from aidcard.model.scalars import MM

# In millimetres. The pitch is over twice the largest value, so no line reaches other pointers.
_VALUES = [n / 2 for n in range(-8, 9)]
_PITCH = 10 * MM
_HALF_LINE, _GAP, _POINTER = 8 * MM, 2.5 * MM, 3.5 * MM
# Positions from the middle of the sheet, which suit both Letter and A4.
_X_SCALE, _Y_SCALE, _CROSS, _SQUARE = (
    (0, -97 * MM),
    (80 * MM, 0),
    (0, -60 * MM),
    (-55 * MM, -60 * MM),
)
_TEXT = SheetBox(-90 * MM, -40 * MM, 58 * MM, 112 * MM)


def print_test(paper: SheetSize, job: SheetJob) -> bytes:
    assert job.duplex
    pen = Lettering(job.fonts, paper)
    _notice(pen, paper, job, "sheet-front")
    pen.canvas.translate(paper.width / 2, paper.height / 2)
    _steps(pen, job)
    _front(pen)
    pen.canvas.showPage()
    _notice(pen, paper, job, "sheet-back")
    _back(pen, paper, job.duplex)
    pen.canvas.showPage()
    sides = [((), (0, 0))] * 2
    return assemble(
        pen.finish(),
        sides,
        SourcePdfs(),
        title=job.title,
        language=job.language,
        flip=job.duplex.flip,
    )


def _pointers() -> list[tuple[float, Point, bool]]:
    """Return each tick of the two scales: its value, its position, and whether it is on X."""
    along = [(value, 2 * value * _PITCH) for value in _VALUES]
    return [(value, (_X_SCALE[0] + at, _X_SCALE[1]), True) for value, at in along] + [
        (value, (_Y_SCALE[0], _Y_SCALE[1] + at), False) for value, at in along
    ]


def _notice(pen: Lettering, paper: SheetSize, job: SheetJob, side: str) -> None:
    """Draw one side's instructions, placed so that they are not behind the other side's."""
    assert job.duplex
    strip = SheetBox(0, 0, paper.width, paper.height / 2 - 114 * MM)
    if side == "sheet-back":
        head = SheetBox(0, paper.height - strip.top, *paper)
        strip = job.duplex.turn_over(paper).box(head)
    words = words_of(job.say(side, number=1, count=1), True)
    words += words_of(" ".join(job.how_to_print()))
    notice = place_notice(SheetSide(paper, (), (), (strip,)), words, None, pen.width)
    draw_notice(pen, notice, None)


def _steps(pen: Lettering, job: SheetJob) -> None:
    say, left, y = job.say, _TEXT.left, _TEXT.top - 22
    pen.write(left, y, say("sheet-test-title"), 22, True)
    steps = [
        " ".join(job.how_to_print()),
        say("sheet-test-light"),
        say("sheet-test-flip"),
        say("sheet-test-read"),
        say("sheet-test-type"),
        say("sheet-test-check"),
    ]
    y -= 12
    for number, step in enumerate(steps, 1):
        y -= 7
        pen.write(left, y - 14, str(number), 11, True)
        for line in _lines(pen, step, (_TEXT.width - 16) / 11):
            y -= 14
            pen.write(left + 16, y, line, 11)
        if number == 5:
            y -= 28
            pen.write(left + 16, y, "--offset=X,Y", 17, True)
            example = say("sheet-test-example", option="--offset=-1.5,0.5")
            pen.write(left + 130, y, example, 11)
            y -= 6
    if y < _TEXT.bottom:
        raise NoRoom


def _lines(pen: Lettering, text: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in words_of(text):
        if lines and pen.width(lines[-1] + word.text) <= width:
            lines[-1] += word.text + word.gap
        else:
            lines.append(word.text + word.gap)
    return [line.rstrip(" ") for line in lines]


def _front(pen: Lettering) -> None:
    canvas = pen.canvas
    for value, (x, y), on_x_scale in _pointers():
        for way in (1, -1):
            corners = [(0, _GAP), (-0.9 * MM, _GAP + _POINTER), (0.9 * MM, _GAP + _POINTER)]
            points = [
                (x + a, y + way * b) if on_x_scale else (x + way * b, y + a) for a, b in corners
            ]
            path = canvas.beginPath()
            path.moveTo(*points[0])
            for point in points[1:]:
                path.lineTo(*point)
            path.close()
            canvas.drawPath(path, stroke=0, fill=1)
        at = (x, y - 13 * MM) if on_x_scale else (x + 14 * MM, y - 3.5)
        pen.centre(*at, f"{value:g}", 10, value.is_integer())
    pen.centre(_X_SCALE[0] - 92 * MM, _X_SCALE[1] - 6, "X", 18, True)
    pen.centre(_Y_SCALE[0], _Y_SCALE[1] + 88 * MM, "Y", 18, True)
    canvas.setLineWidth(0.6)
    canvas.rect(_SQUARE[0] - 9 * MM, _SQUARE[1] - 9 * MM, 18 * MM, 18 * MM)
    for radius in (2 * MM, 9 * MM):
        canvas.circle(*_CROSS, radius)
    for line in _cross(*_CROSS, 9 * MM):
        canvas.line(*line.start, *line.end)


def _cross(x: float, y: float, arm: float) -> list[MarkLine]:
    return [MarkLine((x - arm, y), (x + arm, y)), MarkLine((x, y - arm), (x, y + arm))]


def _back(pen: Lettering, paper: SheetSize, duplex: Duplex) -> None:
    """Draw the back of the test sheet.

    `duplex.offset` moves only the cross, so the scales show the printer's uncorrected drift.
    """
    over = duplex.turn_over(paper).point

    def on_back(x: float, y: float) -> Point:
        return over(paper.width / 2 + x, paper.height / 2 + y)

    lines = _cross(_CROSS[0] + duplex.offset[0], _CROSS[1] + duplex.offset[1], 14 * MM)
    for value, (x, y), on_x_scale in _pointers():
        centre = (x + value * MM, y) if on_x_scale else (x, y + value * MM)
        horizontal, vertical = _cross(*centre, _HALF_LINE)
        lines.append(vertical if on_x_scale else horizontal)
    pen.canvas.setLineWidth(0.8)
    for line in lines:
        pen.canvas.line(*on_back(*line.start), *on_back(*line.end))
    pen.canvas.circle(*on_back(*_SQUARE), 4 * MM, stroke=0, fill=1)
