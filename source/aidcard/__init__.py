"""Printable player aids for board games and wargames, written once in YAML.

The names here are the whole public API. All submodules are private.
"""

from aidcard.diagnostics import Finding, GameError
from aidcard.pipeline.building import Build, Output, build
from aidcard.pipeline.checking import check
from aidcard.pipeline.games import Game, load

__all__ = ["Build", "Finding", "Game", "GameError", "Output", "build", "check", "load"]
