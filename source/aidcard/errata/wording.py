"""Put one change into a player's words: "Gunnery, roll 9–11 at 2:1: change 2H to 3H"."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from aidcard.analysis.odds.chance import percent
from aidcard.diff.change import Change, ChangeSite, Hunk, OddsChange
from aidcard.diff.keys import LAYOUT, phrase_for
from aidcard.diff.sites import noun_of_class
from aidcard.document.inline import Inline, Inlines, Picture, spaced
from aidcard.model.assets import Image
from aidcard.model.game import BLOCK_KINDS
from aidcard.model.phrases import BLANK, Phrases
from aidcard.model.pictures import PictureLength

# These nouns are left out, because the rest of the entry makes them clear.
_OBVIOUS = {"text", "cell", "block", "book", "card"}
_PICTURE_HEIGHT = PictureLength(ems=1.8)
_BLOCKS = {noun_of_class(kind) for kind in BLOCK_KINDS.values()}


def _fill(say: Phrases, phrase: str, **blanks: Inlines) -> Inlines:
    """Return a phrase with styled words in its blanks."""
    pieces = BLANK.split(say.all[phrase])
    parts = (blanks.get(piece, ()) if n % 2 else (Inline(piece),) for n, piece in enumerate(pieces))
    return tuple(inline for part in parts for inline in part if inline.text)


def pictured(words: Inlines, pictures: Mapping[str, Image]) -> Inlines:
    """Replace each `[description]` in the words with its picture."""
    if not pictures:
        return words
    pattern = re.compile(f"({'|'.join(map(re.escape, pictures))})")
    return tuple(
        Inline(piece[1:-1], image=Picture(pictures[piece], _PICTURE_HEIGHT))
        if n % 2
        else replace(inline, text=piece)
        for inline in words
        for n, piece in enumerate(pattern.split(inline.text))
        if piece
    )


def _noun(say: Phrases, word: str) -> str:
    return phrase_for(say, word) or word


def _with_en_dash(key: str) -> str:
    return re.sub(r"(?<=\d)-(?=\d)", "–", key)


def _site_text(say: Phrases, site: ChangeSite) -> str:
    name = _with_en_dash(site.name) if site.noun == "roll" else site.name
    place = f"{_noun(say, site.noun)} {name}".strip() if site.noun else ""
    return say("errata-at", place=place, column=site.other_key) if site.other_key else place


def place_of(say: Phrases, change: Change) -> str:
    """Return where a change is inside its block or book."""
    site, what = change.site, change.what
    place = _site_text(say, site) if what != "range" or site.other_key else ""
    if change.kind == "removed" and what == site.noun and what in ("rule", "step"):
        place = say("errata-former", place=place)
    implied = what in _OBVIOUS or what == site.noun or (site.noun == "roll" and what != "range")
    implied = implied or (what in _BLOCKS and not site.noun and change.where == site.home)
    # Only the author sees layout changes in detail, so the YAML key is not translated.
    noun = what if site.noun == LAYOUT else _noun(say, what)
    return ", ".join(filter(None, (place, "" if implied else noun)))


def _quote(say: Phrases, *words: Inline) -> Inlines:
    """Put words in quotation marks, unless they are a single code or number."""
    text = "".join(inline.text for inline in words)
    if not text:
        return (Inline(say("errata-blank"), italic=True),)
    bare = " " not in text and any(map(str.isalnum, text)) and not text.islower()
    bare = bare or bool(re.fullmatch(r"\[[^\]]*\]", text))
    return words if bare else _fill(say, "errata-quoted", words=words)


def _quote_hunk(say: Phrases, hunk: Hunk, words: str) -> Inlines:
    """Quote `words`, the old or new text of a hunk, in bold between the unchanged words."""
    before, after = hunk.before, hunk.after
    if not words:
        before = before.rstrip() if after[:1] == " " or not after else before
        after = after.lstrip() if not before else after
    return _quote(say, Inline(before), Inline(words, bold=True), Inline(after))


def action_of(say: Phrases, change: Change) -> Inlines:
    """Return what the player must do, such as "change 2H to 3H"."""
    old, new = ((text or "").replace("\n", " ") for text in (change.old, change.new))
    if change.what == "range":
        old, new = _with_en_dash(old), _with_en_dash(new)
    if change.kind in ("moved", "renumbered"):
        was, now = (Inline(old),), (Inline(new, bold=True),)
        return _fill(say, f"errata-{change.kind}", old=was, new=now)
    old_pictures, new_pictures = change.pictures
    if change.kind == "added":
        return _fill(say, "errata-added", new=pictured(_quote(say, Inline(new)), new_pictures))
    if change.kind == "removed":
        return _fill(say, "errata-removed", old=pictured(_quote(say, Inline(old)), old_pictures))
    replaced = [text for text in old_pictures if old_pictures[text] != new_pictures.get(text)]
    if old == new and not any(text in old for text in replaced):
        return (Inline(say("errata-restyled")),)
    hunks = change.hunks if max(len(old), len(new)) > 24 or change.what == "text" else ()
    # Skip hunks in which only the spacing or a link's target differs.
    hunks = tuple(hunk for hunk in hunks if hunk.old != hunk.new)
    edits = (
        _fill(
            say,
            "errata-changed",
            old=pictured(_quote_hunk(say, h, h.old), old_pictures),
            new=pictured(_quote_hunk(say, h, h.new), new_pictures),
        )
        for h in hunks or (Hunk("", old, new, ""),)
    )
    return spaced(*edits, gap=(Inline(say.semicolon),))


def _odds_text(say: Phrases, odds: OddsChange) -> str:
    column = " ".join(filter(None, (odds.row, odds.column, odds.part)))
    name = say("errata-at", place=odds.text, column=column) if column else odds.text
    old, new = (say.figures(percent(Fraction(chance))) for chance in (odds.old, odds.new))
    if old == new:
        old, new = odds.old, odds.new
    return f"{say.colon(name)} {old} → {new}"


def effects_of(say: Phrases, change: Change) -> list[str]:
    """Return up to two lines: how the odds changed, and where a changed value is printed."""
    chances = [_odds_text(say, odds) for odds in change.odds]
    lead = "errata-odds-with" if change.what == "modifier" else "errata-odds"
    sites = (", ".join(filter(None, (s.title, _site_text(say, s)))) for _, s, _ in change.places)
    places = list(dict.fromkeys(sites))
    lines = [f"{say(lead)} {say.semicolon.join(chances)}"] if chances else []
    return [*lines, f"{say('errata-places')} {say.semicolon.join(places)}"] if places else lines


def renumberings(changes: Iterable[Change]) -> Iterator[str]:
    """Yield texts such as `1.2 → 1.3`, or `5–40 → 4–39` for numbers that move together."""

    def offset(item: tuple[int, Change]) -> object:
        n, change = item
        found = [re.fullmatch(r"(.*?)(\d{1,9})", text or "") for text in (change.old, change.new)]
        return [(match[1], int(match[2]) - n) if match else n for match in found]

    for _, group in groupby(enumerate(changes), offset):
        run = [change for _, change in group]
        if len(run) > 3:
            yield f"{run[0].old}–{run[-1].old} → {run[0].new}–{run[-1].new}"
        else:
            yield from (f"{change.old or '–'} → {change.new or '–'}" for change in run)
