"""Write a diagram as nested lists: a box, then its pictures, then their call-outs."""

from aidcard.document.diagram import BoxOfPictures, PictureContent
from aidcard.document.inline import Inline, spaced, styled
from aidcard.exporters.markdown.inline import MarkdownWriter, list_item


def diagram_lines(writer: MarkdownWriter, box: BoxOfPictures) -> list[str]:
    lines = [line for picture in box.pictures for line in list_item("-", _picture(writer, picture))]
    for inner in box.boxes:
        title = writer.paragraph(spaced(styled(inner.title, bold=True), inner.rule))
        parts = filter(None, (title, writer.body(inner.text), diagram_lines(writer, inner)))
        lines += list_item("-", [line for part in parts for line in ("", *part)][1:])
    return lines


def _picture(writer: MarkdownWriter, picture: PictureContent) -> list[str]:
    name = spaced(picture.art, styled(picture.title, bold=True), picture.values, picture.count)
    lines = [writer.line(spaced(name, picture.text, picture.hex, gap=(Inline(" · "),)))]
    return lines + [f"- {writer.line(callout.words)}" for callout in picture.callouts]
