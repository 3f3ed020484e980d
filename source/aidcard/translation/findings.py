"""Reports the texts whose translation is stale, missing, or at odds with the source."""

from collections.abc import Iterator
from textwrap import shorten

from aidcard.diagnostics import Finding, SourceMap
from aidcard.diff.matching import word_changes
from aidcard.locales import name_of
from aidcard.translation.status import TextStatus, TranslationStatus
from aidcard.translation.terms import term_mismatches

# A translation that has just been started would otherwise hide all other findings.
_MAX_MISSING = 10


def findings_of(translation: TranslationStatus, places: SourceMap) -> Iterator[Finding]:
    code, language = translation.language, name_of(translation.language, "en")
    update = f"run `aidcard translate` with `{code}`"
    missing = [status for status in translation.texts.values() if status.state == "missing"]
    missing.sort(key=lambda status: bool(status.message.names))
    for status in missing if len(missing) <= _MAX_MISSING else missing[:1]:
        more = f" and {len(missing) - 1} more texts" if len(missing) > _MAX_MISSING else ""
        message = f"there is no {language} translation of {_quoted(status)}{more}"
        hint = f"{update}, and fill in the empty entries; until then the source text prints"
        yield places.span(status.message.lines[0].at).finding("missing-translation", message, hint)
    for status in translation.texts.values():
        if not status.entry or not (span := status.entry.span):
            continue
        if status.state == "stale":
            message = f"the {language} translation of {_quoted(status)} is marked as needing work"
            if status.earlier_text:
                change = word_changes(status.earlier_text, status.message.key.text)
                message = f"the source has changed since this {language} translation: {change}"
            is_marked = status.entry.fuzzy and status.entry.key == status.message.key
            hint = "correct it and clear its “Needs work” mark; until then the source text prints"
            yield span.finding(
                "stale-translation", message, hint if is_marked else f"{update}, {hint}"
            )
        elif status.state == "differs":
            message = f"the {language} translation of {_quoted(status)} {status.difference}"
            hint = "make it match; if only its numbers differ and they are right, give the entry"
            yield span.finding(
                "translation-differs", message, f"{hint} the comment `allow: translation-differs`"
            )
    for status, term in term_mismatches(translation):
        assert status.entry and status.entry.span
        message = f"“{term.key.text}” is “{term.translation}” in {language}, but not in this text"
        hint = (
            "use the same word; if it has another form here, give the term's entry a comment such"
            " as `forms: one, another`, or give this entry `allow: translation-term`"
        )
        yield status.entry.span.finding("translation-term", message, hint)


def _quoted(status: TextStatus) -> str:
    text = " ".join(status.message.key.text.split())
    return f"“{shorten(text, 60, placeholder=' …') if ' ' in text[:50] else text[:60]}”"
