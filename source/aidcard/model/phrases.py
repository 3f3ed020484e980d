"""The words that aidcard itself prints, in a game's language."""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache

from aidcard.resources import LAYOUTS

_FOLDER = LAYOUTS / "languages"
BLANK = re.compile(r"\{(\w+)\}")
# A letter of a script that has spaces between its words, unlike Chinese and Japanese.
SPACED_LETTER = r"[^\W\d\u2e80-\U0003ffff]"
# The forms of a word, as in `{square|squares}`. The number before them chooses one.
FORMS = re.compile(r"\{([^{}|=]*(?:\|[^{}|=]*)+)\}")


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.name for path in _FOLDER.iterdir() if path.is_dir()))


@cache
def built_in(language: str) -> dict[str, str]:
    """Return aidcard's phrases in a language, by name."""
    files = sorted((_FOLDER / language).glob("*.toml"))
    return {k: v for file in files for k, v in tomllib.loads(file.read_text("utf-8")).items()}


@cache
def _signals() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((_FOLDER / "signals.toml").read_text("utf-8"))


def is_abbreviation(name: str) -> bool:
    return name[1:] != name[1:].lower()


def term_pattern(name: str, *, any_case: bool) -> str:
    """Return a pattern for a term as a whole word. An abbreviation matches only in its own case."""
    typed = re.escape(name)
    typed = f"(?i:{typed})" if any_case and not is_abbreviation(name) else typed
    if name[-1:] >= "\u2e80":
        return typed
    # "As" and "Is" are not the plurals of A and I.
    plural = "s?" if len(name) > 1 else ""
    # With the name first, a search can skip ahead to it.
    return rf"{typed}(?<!{SPACED_LETTER}{typed}){plural}(?!{SPACED_LETTER}|\d)"


def with_plurals(text: str, language: str, number_before: Callable[[str], float | None]) -> str:
    """Choose among each word's forms. `number_before` finds the last number in a text."""

    def choose(match: re.Match[str]) -> str:
        from aidcard.locales import plural_form

        if (number := number_before(text[: match.start()])) is None:
            return match[0]
        forms = match[1].split("|")
        return forms[min(plural_form(number, language), len(forms) - 1)]

    return FORMS.sub(choose, text) if "|" in text else text


class Phrases:
    """Looks up phrases in a game's language, or in English if aidcard has no translation."""

    def __init__(self, language: str, overrides: Mapping[str, str]) -> None:
        self.language = re.split("[-_]", language.casefold())[0]
        self.translated = self.language in languages()
        self.all = {
            **built_in("en"),
            **built_in(self.language if self.translated else "en"),
            **overrides,
        }

    def __call__(self, phrase: str, **values: object) -> str:
        def number_before(text: str) -> int | None:
            given = (str(values.get(name)) for name in reversed(BLANK.findall(text)))
            return next((int(v) for v in given if re.fullmatch("[0-9]{1,9}", v)), None)

        if "{" not in (text := self.all[phrase]):
            return text
        text = with_plurals(text, self.language, number_before)
        # `str.format` would let a game's phrases read the attributes of the values.
        return BLANK.sub(lambda match: str(values.get(match[1], match[0])), text)

    @property
    def quotes(self) -> tuple[str, str]:
        """The opening and closing quotation marks. They stay straight in an unknown language."""
        opening, _, closing = self.all["errata-quoted"].partition("{words}")
        is_known = self.translated or self.all["errata-quoted"] != built_in("en")["errata-quoted"]
        # French has a space inside each mark, which the author may or may not have typed.
        return (opening[:1] or '"', closing[-1:] or '"') if is_known else ('"', '"')

    def colon(self, words: str) -> str:
        return self("colon", words=words)

    @property
    def semicolon(self) -> str:
        """A semicolon with its spaces, which follow those of the language's colon."""
        return self.colon("").replace(":", "; ").replace("：", "；")

    def figures(self, text: str) -> str:
        """Write a percentage such as `8.3%` in the style of the language."""
        return self("percent", number=text.removesuffix("%").replace(".", self("decimal-mark")))

    def signals(self, kind: str) -> list[str]:
        """Return the patterns for one kind of keyword in the author's text. See `signals.toml`."""
        return _signals().get(self.language, _signals()["en"])[kind]

    def starts_turn(self, text: str) -> bool:
        """Return whether the text starts a new turn. A loop of turns needs no explicit exit."""
        return bool(re.search(rf"\b({'|'.join(self.signals('new-turn'))})\b", text, re.I))

    def leads(self, text: str, kind: str) -> bool:
        """Return whether a condition already starts with "if", "until" or a similar word."""
        first = re.split("[ ’']", text.casefold())[0]
        cues = *self.signals(kind), self(kind).casefold().partition(" ")[0]
        # Chinese and Japanese have no space after such a word.
        return any(first == cue or (cue >= "\u2e80" and first.startswith(cue)) for cue in cues)
