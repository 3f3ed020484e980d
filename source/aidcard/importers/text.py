"""Converts text of other formats to the game's markup, so that it prints as it did there."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from urllib.parse import quote

from aidcard.model.markup import Run, parse_line
from aidcard.syntax.lengths import LONGEST_TEXT

# Marks a link whose target must still be looked up among the imported files.
UNRESOLVED = "\ufdd0"
_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufeff\ufdd0\ufffe\uffff\ud800-\udfff]")
_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_WEB = re.compile(r"https?://|mailto:", re.I)
_SIGNS = re.compile(r"[*_\[\]\\]")
# A line break among runs. A newline in a run's text is only white space.
BREAK = Run(" ", attributes=(("break", ""),))
# Browsers do not accept a longer address.
_LONGEST_LINK = 2_000
_parsed = lru_cache(maxsize=256)(parse_line)


class TooLong(Exception):
    """A text is too long for its markup to be parsed. The message has its first words."""


def bounded(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise TooLong(tidy(text[:30]))
    return text


def tidy(text: str) -> str:
    return _spaced(text).strip()


def _spaced(text: str) -> str:
    return _SPACE.sub(" ", _UNSEEN.sub("", text))


def is_ruling(line: str) -> bool:
    """Return whether a line is only the rule under the header of a typed table."""
    return not line.strip(" \t|:+=-") and ("--" in line or "==" in line)


def escaped(text: str) -> str:
    return re.sub(r"[*_\[\]]|(?<=\\)\|", r"\\\g<0>", text)


def literal(text: str) -> str:
    """Return markup for a plain text.

    It gets backslashes only if it would print wrongly without.
    """
    text = bounded(tidy(text))
    if not _SIGNS.search(text):
        return text
    # Half of a link could meet its other half when texts are joined.
    return escaped(text) if "[[" in text or "](" in text or not _is_plain(text) else text


def _is_plain(source: str) -> bool:
    runs = _parsed(source)
    return all(run == Run(run.text) for run in runs) and "".join(r.text for r in runs) == source


def words_of(source: str) -> str:
    if not _SIGNS.search(source):
        return " ".join(source.replace("<br>", " ").split())
    return "".join(run.text or run.link for run in _parsed(source)).replace("\n", " ")


def runs_of(source: str) -> list[Run]:
    return [BREAK if run.text == "\n" else run for run in _parsed(source)]


def is_picture(source: str) -> bool:
    """Return whether a text has pictures and nothing else."""
    return source[:2] == "![" and all(run.image or not run.text.strip() for run in _parsed(source))


def without_pictures(source: str) -> str:
    return marked_up(run for run in runs_of(source) if not run.image) if "![" in source else source


def lines_kept(text: str) -> str:
    """Like `literal`, for a cell whose lines stay apart."""
    return "<br>".join(filter(None, map(literal, bounded(text).split("\n"))))


def unlinked(source: str) -> str:
    """Remove the links within the imported files, as from a heading that links to itself."""
    if UNRESOLVED not in source:
        return source
    return marked_up(replace(run, link="") for run in runs_of(source))


def definition(term: str, meaning: str) -> str:
    """Return one paragraph for an entry of a definition list."""
    bold = [replace(run, bold=True) for run in runs_of(term)]
    colon = [] if words_of(term).endswith((":", ".", "?")) else [Run(":", bold=True)]
    return marked_up([*bold, *colon, Run(" "), *runs_of(meaning)])


def run_on(lines: list[str]) -> str:
    """Join lines, so that a star in one line cannot pair up with a star in another."""
    text, words = " ".join(lines), " ".join(map(words_of, lines))
    return text if words_of(text) == words else literal(words)


def unstressed(source: str) -> str:
    """Remove emphasis that covers the whole text, as it often does in a heading or a key."""
    runs = runs_of(source)
    worded = [run for run in runs if run.text.strip(" *†‡") and not run.image]
    if worded and all(run.bold for run in worded):
        return marked_up(replace(run, bold=False) for run in runs)
    return source


def linked(run: Run, target: str, file: str) -> Run:
    """Return `run` as a link to `target`. Targets other than web addresses are resolved later."""
    if not 0 < len(target) <= _LONGEST_LINK:
        return run
    if _WEB.match(target):
        return replace(run, url=quote(target, safe="%/:=&?~#+!$,;@", errors="replace"))
    return replace(run, link=UNRESOLVED + quote(f"{file}\n{target}", "", errors="replace"))


def marked_up(runs: Iterable[Run]) -> str:
    lines = groupby(runs, lambda run: run.attributes == BREAK.attributes)
    return "<br>".join(filter(None, (_line(line) for broken, line in lines if not broken)))


def _line(runs: Iterable[Run]) -> str:
    joined: list[Run] = []
    for style, alike in groupby(runs, lambda r: r.image or (r.bold, r.italic, r.url, r.link)):
        if isinstance(style, str):
            joined += alike
        else:
            joined.append(Run(_spaced("".join(run.text for run in alike)), *style))
    words = bounded(tidy("".join(run.text for run in joined)))
    if all(run == Run(run.text) for run in joined):
        return literal(words)
    if sum(len(run.url or run.link) for run in joined) > 10 * LONGEST_TEXT:
        raise TooLong(words[:30])
    # Emphasis cannot start inside a word. There we drop the emphasis and keep the text.
    for stars in ("*", "_", ""):
        source = " ".join("".join(_written(run, stars) for run in joined).split())
        if tidy(words_of(source)) == words:
            return source
    return literal(words)


def _written(run: Run, italic: str) -> str:
    words = run.text.strip()
    if run.image:
        settings = " ".join(f"{name}={value}".rstrip("=") for name, value in run.attributes)
        return f"![{words}]({run.image}){{{settings}}}"
    if not words:
        return run.text
    if run.link and not re.search(r"[\[\]|]", words):
        inner = f"[[{run.link}|{words}]]"
    else:
        inner = f"[{escaped(words)}]({run.url})" if run.url else escaped(words)
    stars = "**" * run.bold + italic * run.italic if italic else ""
    return run.text.replace(words, f"{stars}{inner}{stars[::-1]}", 1)


def without_start(runs: list[Run], count: int) -> list[Run]:
    """Return the runs without their first `count` characters."""
    rest = []
    for run in runs:
        rest.append(run if run.image else replace(run, text=run.text[count:]))
        count = count if run.image else max(count - len(run.text), 0)
    return rest
