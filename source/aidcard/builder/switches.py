"""The other pages of a web reference: its other languages, and the game without its expansions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from aidcard.loader.extending.layers import Layer, LayerChoice
from aidcard.locales import name_of
from aidcard.model.text import Line
from aidcard.project.games import CheckedGame, has_errors, try_load_and_check
from aidcard.project.languages import in_language_of, source_language
from aidcard.project.revisions import LoadedRevision
from aidcard.project.sharing import shared_revisions
from aidcard.web.anchors import make_unique
from aidcard.web.reference import Switch

# Each further one doubles the number of pages.
MAX_SWITCHES = 4
# The main files of the expansions that are switched off.
Off = frozenset[Path]


class Switches:
    def __init__(self, checked: CheckedGame, languages: Sequence[str]) -> None:
        self._checked, self._languages = checked, languages
        layers = checked.loaded.layers if "switch" in checked.game.show_changes else ()
        self._layers = [layer for layer in layers if layer.bases and layer.overrides]
        self._layers = self._layers[-MAX_SWITCHES:]
        # A page has the same name in every language.
        written = {one.file: one for one in (checked.loaded.source or checked.loaded).layers}
        names = make_unique(_file_name(written[layer.file]) for layer in self._layers)
        self._names = {layer.file: name for layer, name in zip(self._layers, names, strict=True)}
        # Each combination that makes a game with no errors.
        self.games: dict[Off, CheckedGame] = {}
        for count in range(1, len(self._layers) + 1):
            for off in map(frozenset, combinations(self._names, count)):
                if off == self._with_dependants(off) and (game := self._without(off)):
                    self.games[off] = game

    def page_name(self, off: Off) -> str:
        # No id has an underscore, so no card's page has such a name.
        names = [name for file, name in self._names.items() if file in off]
        return f"without_{'_'.join(names)}.html" if off else "index.html"

    def of_page(self, off: Off) -> tuple[Switch, ...]:
        return (*self._language_links(off), *self._expansion_links(off))

    def _language_links(self, off: Off) -> Iterator[Switch]:
        game = self._checked.game
        source = source_language(game)
        own = game.language if game.source_language else source
        for code in self._languages if len(self._languages) > 1 else ():
            folder = ("../" if own != source else "") + (f"{code}/" if code != source else "")
            yield Switch(folder + self.page_name(off), name_of(code), code == own, code)

    def _expansion_links(self, off: Off) -> Iterator[Switch]:
        for layer in self._layers:
            needs = {f for f in self._names if layer.file in self._with_dependants(frozenset({f}))}
            other = off - needs if layer.file in off else self._with_dependants(off | {layer.file})
            if not other or other in self.games:
                title = self._checked.index.plain(Line(layer.title))
                yield Switch(self.page_name(other), title, layer.file not in off)

    def _with_dependants(self, off: Off) -> Off:
        """Add the expansions that need one that is off."""
        for layer in self._layers:
            if not off.isdisjoint(layer.bases):
                off |= {layer.file}
        return off

    def _without(self, off: Off) -> CheckedGame | None:
        loaded = self._checked.loaded
        game = try_load_and_check(loaded.file, loaded.root, choice=LayerChoice(without=off))
        if not isinstance(game, CheckedGame) or has_errors(game.findings):
            return None
        game = in_language_of(game, self._checked)
        # What the whole game keeps private stays so.
        shared = shared_revisions(LoadedRevision(game, ""), LoadedRevision(self._checked, ""))[0]
        return replace(shared.checked, loaded=replace(game.loaded, base=None))


def _file_name(layer: Layer) -> str:
    return "-".join(re.findall(r"[^\W_]+", layer.title.lower()))[-40:].strip("-") or "expansion"
