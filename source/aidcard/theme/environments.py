"""Set up Jinja2, so that a game's own templates are found before the bundled templates."""

from collections.abc import Mapping, MutableMapping
from functools import cache, lru_cache
from types import CodeType
from typing import Any

from jinja2 import (
    BaseLoader,
    Environment,
    StrictUndefined,
    Template,
    TemplateNotFound,
    TemplateSyntaxError,
    nodes,
    pass_environment,
)
from markupsafe import Markup

from aidcard.document.inline import list_hang, plain
from aidcard.document.pictures import set_beside
from aidcard.resources import LAYOUTS, PARTS, layout_names
from aidcard.theme.filters import figure, inline_classes, mark_source, merge_inlines, type_style
from aidcard.theme.own_colours import colour_class
from aidcard.theme.pictures import address
from aidcard.theme.sandbox import Sandbox

_FILTERS: dict[str, Any] = {
    function.__name__: function
    for function in (
        address,
        colour_class,
        figure,
        inline_classes,
        list_hang,
        mark_source,
        merge_inlines,
        plain,
        set_beside,
    )
}
_BUNDLED, _PART = "aidcard/", "part/"
# Pages include the band and the footer through this. Its values are promised to themes.
_PART_WRAPPER = """{% from "blocks/text.html" import words %}
{% from "pages/frame.html" import game_title %}
{% set game = game_title(frame, theme) if part_name == "pages/band.html" else words(frame.game) %}
{{ part(part_name, game=game, card=words(frame.title), revision=words(frame.revision),
credit=words(frame.footer), folio=folio | default(""), logo=frame.logo | address,
draft=theme.say("draft") if frame.draft else "", language=frame.language) }}"""
# Bundled templates are compiled once, for all environments.
_compiled: dict[tuple[bool, str, str], CodeType] = {}


@cache
def bundled(link_base: str) -> Environment:
    """Return the environment of the bundled templates. `link_base` goes before `#` links."""
    return _set_up(Environment, {}, link_base)


def compile_usual_templates() -> None:
    for name in ("print", "measure", "frame", "band", "footer"):
        bundled("").get_template(f"pages/{name}.html")
    for name in ("panel", "text", "table"):
        bundled("").get_template(f"blocks/{name}.html")


@lru_cache(maxsize=8)
def sandboxed(link_base: str, *templates: tuple[str, str]) -> Environment:
    """Return the environment for a game's own templates, given as pairs of name and text."""
    environment = _set_up(Sandbox, dict(templates), link_base)
    assert isinstance(environment, Sandbox)
    environment.restrict(_FILTERS)
    return environment


def _set_up(kind: type[Environment], custom: Mapping[str, str], link_base: str) -> Environment:
    environment = kind(
        loader=_TemplateLoader(custom),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(_FILTERS)
    environment.globals.update(type_style=type_style, part=_part, link_base=link_base)
    return environment


@pass_environment
def _part(environment: Environment, name: str, /, **values: str) -> Markup:
    html = Markup(environment.get_template(_PART + name).render(values))
    # A custom band must not hide that a page is a draft.
    if name == PARTS[0] and Markup.escape(values["draft"]) not in html:
        return Markup('<span class="draft">%s</span> ') % values["draft"] + html
    return html


class _TemplateLoader(BaseLoader):
    def __init__(self, custom: Mapping[str, str]) -> None:
        self._custom = custom

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        if template in PARTS:
            return f"{{% set part_name = {template!r} %}}{_PART_WRAPPER}", _BUNDLED + template, None
        name = template.removeprefix(_BUNDLED).removeprefix(_PART)
        if name not in layout_names() or not name.endswith(".html"):
            raise TemplateNotFound(template, f"there is no template `{template}`")
        return (LAYOUTS / name).read_text("utf-8"), str(LAYOUTS / name), None

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        file = name.removeprefix(_PART)
        if name in PARTS or file not in self._custom:
            text, path, _ = self.get_source(environment, name)
            if (key := (environment.sandboxed, name, text)) not in _compiled:
                _compiled[key] = environment.compile(text, name, path)
            return environment.template_class.from_code(
                environment, _compiled[key], environment.globals
            )
        assert isinstance(environment, Sandbox)
        try:
            tree = environment.parse(self._custom[file], file, file)
            if file in PARTS:
                _check_part(tree, file)
            return environment.compile_counted(tree, file)
        except TemplateSyntaxError as error:
            error.filename = file
            raise
        except Exception as error:
            raise TemplateSyntaxError(str(error), 1, file, file) from error


def _check_part(tree: nodes.Template, name: str) -> None:
    """Raise if a game's template for the title band or footer uses our internals.

    Other templates, and our filters and variables such as `part`, may change in a later release.
    """
    for node in tree.find_all((nodes.Extends, nodes.Include, nodes.Import, nodes.FromImport)):
        other = getattr(getattr(node, "template", None), "value", None)
        if not isinstance(node, nodes.Extends) or other != _BUNDLED + name:
            message = f'it can use no other template, and extend only "{_BUNDLED}{name}"'
            raise TemplateSyntaxError(message, node.lineno)
    for named in tree.find_all((nodes.Name, nodes.Filter)):
        if (used := getattr(named, "name", "")) in ("part", "type_style", "link_base", *_FILTERS):
            raise TemplateSyntaxError(f"the band and footer cannot use `{used}`", named.lineno)
