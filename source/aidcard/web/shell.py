"""Add to every web page its styles, its light and dark colours, and its fonts."""

import base64
import html
import re
import string
from dataclasses import replace

from markupsafe import Markup

from aidcard.document.frame import Frame
from aidcard.text.fonts import Fonts
from aidcard.theme.filters import font_face
from aidcard.theme.own_colours import colour_rules
from aidcard.theme.palette import shades_of
from aidcard.theme.screen_colours import as_variables, dark_colours, dark_shades_of, light_colours
from aidcard.theme.templates import ThemeTemplates
from aidcard.web.pictures import with_pictures

_STYLES = "/* styles */"


def web_page(
    template: str,
    frame: Frame,
    fonts: Fonts,
    theme: ThemeTemplates,
    sheets: str = "web",
    **values: object,
) -> bytes:
    """Render a self-contained page from a template that extends `pages/web.html`."""
    light = _css_variables(light_colours(theme.palette))
    dark = _css_variables(dark_colours(theme.palette, theme.black_only))
    colour = theme.palette.primary.solid
    theme = replace(theme, for_web=True, palette=as_variables(theme.palette))
    page = theme.fill(template, frame=frame, styles=Markup(_STYLES), colour=colour, **values)
    # Only WeasyPrint needs a space in `alt` to treat an image as decoration.
    page = re.sub(r"\n\s*\n", "\n", page).lstrip().replace(' alt=" "', ' alt=""')
    # The escape keeps a style sheet from closing its `<style>` element.
    css = "".join(text for _, text in theme.sheets(sheets)).replace("<", "\\3c ")
    own, dark_own = (
        "" if theme.black_only else "".join(colour_rules(page, shades))
        for shades in (shades_of, dark_shades_of)
    )
    used = set(html.unescape(re.sub("<[a-z/][^<>]*>", "", page)))
    used |= {*theme.say("web-reference"), *(string.printable if sheets == "reference" else "")}
    styles = (
        f"{_font_faces(fonts, used)}:root{{{light}}}{own}\n"
        f"@media screen and (prefers-color-scheme: dark){{:root{{{dark}}}{dark_own}}}\n"
    ) + re.sub(r"\n+", "\n", css)
    page = page.replace(f"<style>{_STYLES}", f"<style>\n{styles}", 1)
    return with_pictures(f"{page}\n", theme.images)


def _css_variables(colours: dict[str, str]) -> str:
    return ";".join(f"--{name}:{colour}" for name, colour in colours.items())


def _font_faces(fonts: Fonts, used: set[str]) -> str:
    """Embed each font with only the characters that the page uses."""
    faces = []
    for font in fonts.all:
        characters = {c for c in used if fonts.font_for(c, font.bold, font.italic) is font}
        characters = used & font.characters if font is fonts.title else characters
        if characters:
            data = base64.b64encode(font.subset(characters)).decode()
            faces.append(font_face(font, f"data:font/ttf;base64,{data}"))
    return "".join(faces)
