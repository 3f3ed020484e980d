"""Choose the language of the words that aidcard adds to a game."""

import re

# The code for an undetermined language, which gets English words.
_NONE = "und"
# Our Chinese is Simplified, which is wrong in a game with Traditional characters.
_TRADITIONAL = re.compile(r"zh[-_](hant|tw|hk|mo)(?![a-z])", re.I)
_NOT_IN_OUR_FONTS = re.compile(r"(ja|zh)(?![a-z])", re.I)


def needs_font(language: str) -> bool:
    """Return whether aidcard has words in a language, but no font for them."""
    return bool(_NOT_IN_OUR_FONTS.match(language)) and not _TRADITIONAL.match(language)


def language_of_words(language: str, *, has_font: bool) -> str:
    if _TRADITIONAL.match(language) or (needs_font(language) and not has_font):
        return _NONE
    return language or "en"
