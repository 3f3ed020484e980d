"""Render a theme's templates and style sheets. A game's own files take priority."""

import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from typing import Any

from jinja2 import Environment, TemplateSyntaxError

from aidcard.diagnostics import Problem, Source
from aidcard.model.assets import Image
from aidcard.model.base import address
from aidcard.model.colours import Colour
from aidcard.model.phrases import Phrases
from aidcard.resources import LAYOUTS
from aidcard.theme import environments
from aidcard.theme.filters import source_marker
from aidcard.theme.own_colours import colour_rules, primary_variables
from aidcard.theme.palette import Palette, shades_of
from aidcard.theme.pictures import collecting
from aidcard.theme.screen_colours import css_variables

_SHEETS = {
    "print": ("blocks", "tables", "sequences", "diagrams", "book", "changes", "print"),
    "web": ("blocks", "tables", "sequences", "diagrams", "book", "changes", "web"),
    "reference": ("blocks", "tables", "sequences", "diagrams", "book", "web", "reference", "tools"),
}
# In characters: a page of this size is allowed, however short the bundled templates make it.
_ALWAYS_ALLOWED_SIZE = 50_000


class BadLayout(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


@dataclass(frozen=True)
class ThemeTemplates:
    """A game's templates and style sheets, with their settings. Templates get it as `theme`."""

    theme: str
    palette: Palette
    families: str
    title_families: str
    say: Phrases
    hyphens: bool
    black_only: bool
    custom: Mapping[str, Source] = field(default_factory=dict, repr=False)
    # In points.
    bleed: float = 0
    # The page is for a browser, not for print.
    for_web: bool = False
    # The ids of the books that have a PDF for links to lead into.
    books: frozenset[str] = frozenset()
    # The HTML is one part of a book, so a link's target may be in another part.
    outward: bool = False
    # The pages have change bars.
    marked: bool = False
    # The marks show what a game changes in its base, and not errata.
    marks_own: bool = False
    # For the editor's printed pages: makes the marks that `layout/sources.py` describes.
    source_marker: Callable[[Any], str] | None = None
    # The images that the HTML made so far names, by their addresses.
    images: dict[str, Image] = field(
        default_factory=dict, repr=False, compare=False, metadata={"digest": False}
    )

    def __getstate__(self) -> dict[str, object]:
        return {item.name: getattr(self, item.name) for item in fields(self)} | {"images": {}}

    def inks(self, colour: Colour | None, whole: bool = False) -> dict[str, str]:
        """Return the colours of a drawing by name, with the author's `colour` as the primary.

        With `whole`, it is the accent too, and pale areas get stronger tints of it. A web page's
        colours are variables, which the colour's class redefines.
        """
        palette, whole = self.palette, whole and not self.black_only
        if colour and not self.black_only:
            shades = palette.primary if self.for_web else shades_of(colour)
            palette = replace(palette, primary=shades, accent=shades if whole else palette.accent)
        primary, inks = palette.primary, css_variables(palette) | {"none": "none"}
        # A dark space stays dark on a dark screen, where the other colours are inverted.
        deep = ("var(--deep)", "var(--on-deep)") if self.for_web else (primary.text, palette.panel)
        deep = (primary.solid, primary.reverse) if whole else deep
        pale = (primary.wash, primary.tint, primary.tint)
        pale = pale if whole else (palette.panel, primary.wash, palette.accent.wash)
        names = "deep", "on-deep", "space", "odd-space", "question"
        return inks | dict(zip(names, (*deep, *pale), strict=True))

    def fill(self, template: str, **values: object) -> str:
        source_marker.set(None if self.for_web else self.source_marker)
        with collecting(self.images):
            html = self._fill(template, values)
        rules = "" if self.for_web or self.black_only else "".join(colour_rules(html, shades_of))
        return (
            re.sub("(<html[^>]*>|$)", rf"\1<style>{rules}</style>", html, count=1)
            if rules
            else html
        )

    def _fill(self, template: str, values: dict[str, object]) -> str:
        if not self._templates:
            return self._render(environments.bundled(self._link_base), template, values)
        from aidcard.theme.sandbox import render_budget

        try:
            with render_budget(values):
                html = self._render(self._environment, template, values)
        except Exception as error:
            raise BadLayout(self._problem(error)) from error
        bundled_html = cache(
            lambda: self._render(environments.bundled(self._link_base), template, values)
        )
        return self._check(html, bundled_html)

    def sheets(self, medium: str) -> Iterator[tuple[str, str]]:
        """Yield the name and the text of each style sheet, with line numbers preserved.

        Most colours are substituted here, because WeasyPrint is slow at `var()`. The primary
        colour stays a variable, since any element can have a colour of its own in its place.
        """
        values = {"families": self.families, "title-families": self.title_families}
        values["hyphens"] = "auto" if self.hyphens else "manual"
        values |= {k: v for k, v in css_variables(self.palette).items() if "primary" not in k}
        if not self.for_web:
            yield "", f"html{{{primary_variables(self.palette.primary)}}}"
        sheets = *_SHEETS[medium], *(["own-changes"] if self.marks_own else [])
        names = [f"styles/{name}.css" for name in sheets]
        for name in (*names, f"themes/{self.theme}.css", "styles/extra.css"):
            # Comments stay in a game's own sheet, so that it is parsed just as the loader checked
            # it.
            css = (
                "\n".join([*self.custom[name].lines, ""])
                if name in self.custom
                else _sheet_without_comments(name)
            )
            yield name, re.sub(r"var\(--([\w-]+)\)", lambda v: values.get(v[1], v[0]), css)

    def hides_panels(self) -> BadLayout:
        at, hint = (
            address("layouts", min(self.custom, default="")),
            "keep `data-panel` on each panel, and don't hide it",
        )
        return BadLayout(Problem("bad-layout", at, "the game's layouts leave out a panel", hint))

    @property
    def _link_base(self) -> str:
        return "index.html" if self.outward else ""

    @cached_property
    def _templates(self) -> dict[str, str]:
        return {
            name: "\n".join(s.lines) for name, s in self.custom.items() if name.endswith(".html")
        }

    @cached_property
    def _environment(self) -> Environment:
        return environments.sandboxed(self._link_base, *self._templates.items())

    def _render(self, environment: Environment, template: str, values: dict[str, object]) -> str:
        html = environment.get_template(template).render(values, theme=self)
        return html if self.outward else _without_dead_links(html)

    def _check(self, html: str, bundled_html: Callable[[], str]) -> str:
        """Return `html` cleaned, or raise if it has forbidden markup or is far too large.

        Markup that the bundled templates also produce, such as their script, is allowed.
        """
        from aidcard.theme.html_allowlist import check_html

        clean, found = check_html(html)
        allowed = check_html(bundled_html())[1] if found else {}
        for piece in (piece for piece in found if piece not in allowed):
            hint = "use only text, tables, links and `data:` images; nothing may run or load"
            raise self._error_at(found[piece], hint, piece)
        if (
            size := _size_without_images(html)
        ) > _ALWAYS_ALLOWED_SIZE and size > _ALWAYS_ALLOWED_SIZE + 10 * _size_without_images(
            bundled_html()
        ):
            raise self._error_at(
                "it makes far more than a page can hold", "shorten its loops", "{%"
            )
        return clean

    def _error_at(self, why: str, hint: str, piece: str) -> BadLayout:
        """Return an error at the template line that best matches the start of the piece."""
        lines = [(name, n) for name in self._templates for n in range(len(self.custom[name].lines))]
        start = piece.split("\n")[0][:80]
        name, n = next(
            (name, n)
            for length in range(len(start), -1, -1)
            for name, n in lines
            if start[:length] in self.custom[name].lines[n]
        )
        at = address("layouts", name, str(n + 1))
        return BadLayout(Problem("bad-layout", at, f"a template cannot be used: {why}", hint))

    def _problem(self, error: Exception) -> Problem:
        """Return a problem at the last line of the game's own templates that led to the error."""
        lines = [
            (frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, TemplateSyntaxError):
            lines.append((error.filename or "", error.lineno))
        custom = [(name, line) for name, line in lines if name in self._templates]
        name, line = custom[-1] if custom else (min(self._templates), 1)
        message = f"a template cannot be used: {getattr(error, 'message', None) or error}"
        hint = "compare it with aidcard's own file of that name"
        if isinstance(error, RecursionError):
            message, hint = (
                "this template uses itself",
                f'to use the bundled one, write "aidcard/{name}"',
            )
        return Problem("bad-layout", address("layouts", name, str(line)), message[:300], hint)


def _sheet_without_comments(name: str) -> str:
    css = (LAYOUTS / name).read_text("utf-8")
    return re.sub(r"/\*.*?\*/", lambda found: "\n" * found[0].count("\n"), css, flags=re.S)


def _size_without_images(html: str) -> int:
    return len(re.sub(r'="data:[^"]*', "", html))


def _without_dead_links(html: str) -> str:
    """Point a link to an omitted step at its block, or remove the link if that is missing too.

    A template cannot do this, because the page's ids are known only after it is rendered.
    """
    anchors = set(re.findall(r' id="([^"]*)"', html))

    def redirect(link: re.Match[str]) -> str:
        found = [name for name in (link[1], link[1].partition(".")[0]) if name in anchors]
        return f' href="#{found[0]}"' if found else ""

    return re.sub(r' href="#([^"]*)"', redirect, html)
