"""Check a game's `language`, its `words` and its `url`."""

import re
from collections.abc import Iterator

from aidcard.checks.context import CheckContext
from aidcard.diagnostics import Problem, nearest, suggest
from aidcard.model.language import needs_font
from aidcard.model.phrases import BLANK, built_in, languages


def check_language(context: CheckContext) -> Iterator[Problem]:
    game = context.game
    if game.language and not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", game.language):
        message = f"`{game.language}` is not a language code"
        yield Problem("bad-value", "language", message, "write it like en, de or pt-BR")
    elif game.say.translated or game.words:
        return
    elif needs_font(game.language):
        message = f"the game has no font for `{game.language}`, so aidcard prints English words"
        hint = "add a font for this language: `theme: {extra-fonts: [my-font.ttf]}`"
        yield Problem("untranslated", "language", message, hint)
    else:
        message = f"aidcard has no translation for `{game.language}`, so it prints English words"
        hint = f"add your translations under `words`, or use one of these: {', '.join(languages())}"
        yield Problem("untranslated", "language", message, hint)


def check_words(context: CheckContext) -> Iterator[Problem]:
    say = context.game.say
    known = built_in(say.language if say.translated else "en")
    for word in context.game.words:
        if word.name not in known:
            keys = {phrase: key for key, phrase in known.items()}
            hint = suggest(word.name, known, "use a name from the manual's page on languages")
            if word.name.casefold() not in known and (phrase := nearest(word.name, keys, 0.85)):
                hint = f"did you mean `{keys[phrase]}`, which prints “{phrase}”?"
            yield Problem("unknown-key", word.at, f"aidcard has no word named `{word.name}`", hint)
        elif set(BLANK.findall(word.text.source)) != set(BLANK.findall(known[word.name])):
            message = f"the names in {{braces}} do not match `{word.name}`"
            hint = f"use the same names in braces as in “{known[word.name]}”"
            yield Problem("bad-value", word.text.at, message, hint)


def check_url(context: CheckContext) -> Iterator[Problem]:
    if not (line := context.game.url):
        return
    if not re.fullmatch(r"https?://[^\s/]+\S*", line.source):
        hint = "write the full address, such as https://example.org/my-game/"
        yield Problem("bad-value", line.at, f"`{line.source}` is not a web address", hint)
