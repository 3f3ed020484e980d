"""Finds the translations that do not use the translation of a term or a result code."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from aidcard.model.base import block_of
from aidcard.model.game import Term
from aidcard.model.phrases import SPACED_LETTER, is_abbreviation, term_pattern
from aidcard.model.table import Code
from aidcard.model.text import Prose
from aidcard.translation.catalog import Entry
from aidcard.translation.status import TextStatus, TranslationStatus


class TermMismatch(NamedTuple):
    text: TextStatus
    # The entry of the term itself.
    term: Entry


def terms_in(translation: TranslationStatus) -> Iterator[tuple[TextStatus, Entry]]:
    """Yield each text that uses a translated term or result code, with the entry of that."""
    statuses = translation.texts.values()
    plain = {status.message.key: _words(status.message.key.text) for status in statuses}
    for term in statuses:
        names = [name for name in term.message.names if isinstance(name, Term | Code)]
        if not names or not term.entry or term.state != "current":
            continue
        is_term = any(isinstance(name, Term) for name in names)
        # A code with several meanings is known only inside its own table.
        tables = {block_of(name.at) for name in names} if "/" in term.message.key.context else None
        pattern = re.compile(term_pattern(term.message.key.text, any_case=is_term))
        # At the start of a sentence, a code such as A may be an ordinary word.
        ordinary = re.compile(rf"(?m)(^|[.:!?] ){re.escape(term.message.key.text)} (?=\w)")
        for status in statuses:
            text = plain[status.message.key]
            is_name = status.message.names or (not is_term and text == term.message.key.text)
            if is_name or not pattern.search(text):
                continue
            in_table = not tables or any(
                block_of(line.at) in tables for line in status.message.lines
            )
            if is_term or (in_table and pattern.search(ordinary.sub(" ", text))):
                yield status, term.entry


def term_mismatches(translation: TranslationStatus) -> Iterator[TermMismatch]:
    for status, term in terms_in(translation):
        entry = status.entry
        if not entry or status.state != "current":
            continue
        if "translation-term" in (*entry.listed("allow"), *term.listed("allow")):
            continue
        forms = term.translation, *term.listed("forms?")
        is_exact = bool(term.key.context)
        if not any(_has_form(_words(entry.translation), form, is_exact) for form in forms):
            yield TermMismatch(status, term)


def _words(text: str) -> str:
    return "".join(run.text or " " for run in Prose(text).runs if not run.image)


def _has_form(text: str, term: str, is_exact: bool) -> bool:
    """Return whether a text has a term, with any ending that its grammar may have given it."""
    if is_abbreviation(term) or (is_exact and term.isupper()):
        return bool(re.search(rf"(?<!{SPACED_LETTER}){re.escape(term)}(?![a-zà-ÿ]{{2}})", text))
    words = re.findall(r"\w+", _folded(term))
    stems = [word[: max(3, len(word) - 3)] for word in words if len(word) > 2] or words
    return all(stem in _folded(text) for stem in stems)


def _folded(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
