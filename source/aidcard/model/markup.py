"""Parse the small subset of Markdown that texts may use, and `[[links]]`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import zip_longest
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

LINK = re.compile(r"\[\[([^\[\]|]+?)(?:\\?\|([^\[\]]*))?\]\]")
# A bar separates cells unless it is escaped or inside a link.
BAR = re.compile(rf"{LINK.pattern}|\\\||(?P<bar>\|)")
_ESCAPE_OR_LINK = re.compile(rf"\\[\[\]]|{LINK.pattern}")
_NAME = r"\w(?:[\w./:-]{0,200}\w)?"
_WORDS = r"(?:\\?\|[^\[\]\0]{0,200})?"
_BROKEN_LINK = re.compile(
    rf"\[ ?\[ ?(?P<first>{_NAME})(?:{_WORDS} ?\](?: ?\])?)?"
    rf"|(?:\[ ?|(?<![\w./:-]))(?P<last>{_NAME}){_WORDS} ?\] ?\]"
)
LINE_BREAK = re.compile(r"[ \t]*(?<!\\)<br ?/?>[ \t]*", re.I)
# The name of one of aidcard's icons or dice, in place of an id or a file name.
BUNDLED = re.compile(r"icon:.+|d\d+:.+")
# The names that may be in `{…}` after a picture, a link or `[words]`, with their other spellings.
ATTRIBUTES = {
    **{name: name for name in ("height", "width", "left", "right", "colour", "highlight")},
    **{"color": "colour", "small-caps": "small-caps", "smallcaps": "small-caps"},
}
_ATTRIBUTE_NAME = rf"\.?(?:{'|'.join(ATTRIBUTES)})(?![\w-])"
_BRACES = re.compile(rf" ?\{{\s*(?={_ATTRIBUTE_NAME})([^{{}}]{{1,200}})\}}", re.I)
_ATTRIBUTE = re.compile(
    rf"({_ATTRIBUTE_NAME})\s*[=:]?\s*(.*?)[\s,;]*(?=(?<![^\s,;]){_ATTRIBUTE_NAME}|$)", re.I
)
_STARTS_BOLD = re.compile(r"\s*\*\*[^*]+\*\*")
_MAX_DEPTH = 30
_NEEDS_FULL_PARSER = ("![", "\0", "\r", "{", "<")
# Cells repeat, and a live preview reads the same texts after each save.
_CACHE_SIZE = 8192
# Links may lead only to the web, mail and files, so `[2](3)` and `javascript:` print as typed.
_DESTINATION = re.compile(r"\(\s*<?(https?://|mailto:|\w[\w./-]*\.[a-z]{2,5}[#)>\s])", re.I)

# Pairs of a name and its value as typed. A later pair overrides an earlier one.
Attributes: TypeAlias = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Run:
    """Text in one style, or "\\n" for a line break.

    If `link` is set, `text` is the author's label for it, or empty. If `image` is set, `text` is
    its description.
    """

    text: str
    bold: bool = False
    italic: bool = False
    url: str = ""
    link: str = ""
    image: str = ""
    attributes: Attributes = ()


@dataclass(frozen=True)
class Listing:
    """A list. Each item keeps its marker as typed, so that nothing is renumbered."""

    items: "tuple[tuple[str, Body], ...]"


Body: TypeAlias = tuple[tuple[Run, ...] | Listing, ...]


@lru_cache(maxsize=_CACHE_SIZE)
def parse_line(source: str) -> tuple[Run, ...]:
    if "  " in source or "\n" in source or "\t" in source:
        source = re.sub(r"[ \t\n]+", " ", source)
    source = source.strip(" ")
    if source.count("*") + source.count("_") < 2 and "\\" not in source:
        if "[" not in source and "<" not in source:
            return (Run(source),) if source else ()
        if runs := _parse_links_only(source):
            return runs
    return tuple(_runs(_parser().parseInline(source)[0].children or []))


def broken_links(source: str) -> Iterator[tuple[str, str, bool]]:
    """Yield (text as typed, link name, may be intended) for each link with wrong brackets.

    The last is true if the brackets may be meant to print: they are balanced, as in `[[1] or [2]]`,
    or have spaces inside.
    """
    # Mask valid links and escapes without changing any positions.
    text = _ESCAPE_OR_LINK.sub(lambda match: "\0" * len(match[0]), source)
    if "[" not in text and "]" not in text:
        return
    opened: list[int] = []
    unpaired = set()
    for bracket in re.finditer(r"[\[\]]", text):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
        else:
            unpaired.add(bracket.start())
    unpaired.update(opened)
    for match in _BROKEN_LINK.finditer(text):
        paired = unpaired.isdisjoint(range(*match.span()))
        if match["first"] or not paired:
            spaced = match[0].startswith("[[ ") or match[0].endswith(" ]]")
            yield match[0], match["first"] or match["last"], paired or spaced


def _parse_links_only(source: str) -> tuple[Run, ...]:
    """Fast path for text whose only markup is `[[links]]`. Return () for any other text."""
    pieces, runs = LINK.split(source), []
    texts, names, labels = pieces[::3], [name.strip() for name in pieces[1::3]], pieces[2::3]
    if (
        not all(names)
        or any(map(BUNDLED.fullmatch, names))
        or "[" in "".join(texts)
        or any(marker in source for marker in _NEEDS_FULL_PARSER)
    ):
        return ()
    for text, name, label in zip_longest(texts, names, labels):
        runs += [Run(text)] if text else []
        runs += [Run((label or "").strip(), link=name)] if name else []
    return tuple(runs)


@lru_cache(maxsize=_CACHE_SIZE)
def parse_body(source: str) -> Body:
    tokens = _parser().parse(source)
    # The parser drops content that is nested too deeply, so print such a text as typed.
    if any(token.level >= _MAX_DEPTH - 2 for token in tokens):
        return (parse_line(source),)
    return _body(iter(tokens))


@lru_cache(maxsize=_CACHE_SIZE)
def parse_cell(source: str) -> Body:
    """Parse a table's cell, in which every line is kept. An empty line is an empty paragraph."""
    # A break inside `**…**` or `[…]` must not cut the markup in two.
    text = "\n".join(map(_with_newlines, source.split("\n")))
    parts: list[tuple[Run, ...] | Listing] = []
    for chunk in re.split(r"\n\s*\n", text.strip()):
        parts += [()] if parts else []
        # A hyphen with no words after it means "no result", and is not a bullet.
        for lines in re.split(r"^(-)$", chunk, flags=re.M):
            spaced = re.sub(r"\n(?=\S)", "\n\n", lines)
            parts += parse_body(spaced) if "\n" in lines or lines != "-" else [(Run(lines),)]
    return tuple(parts) or ((),)


def _with_newlines(line: str) -> str:
    """Replace each `<br>` that is outside all markup with a newline."""
    pieces = LINE_BREAK.split(line)
    if len(pieces) == 1:
        return line
    apart = [run for piece in pieces for run in parse_line(piece)]
    is_same = apart == [run for run in parse_line(line) if run.text != "\n"]
    return "\n".join(pieces) if is_same else line


def _body(tokens: "Iterator[Token]") -> Body:
    parts: list[tuple[Run, ...] | Listing] = []
    for token in tokens:
        if token.type == "inline":
            lines = token.content.split("\n")
            listed = len(lines) > 1 and all(map(_STARTS_BOLD.match, lines))
            parts += map(parse_line, lines if listed else [token.content])
        elif token.type.endswith("list_open"):
            items = []
            while (item := next(tokens)).type == "list_item_open":
                items.append((item.info + item.markup, _body(tokens)))
            parts.append(Listing(tuple(items)))
        elif token.type == "list_item_close":
            break
    return tuple(parts)


def _runs(tokens: "list[Token]") -> Iterator[Run]:
    bold = italic = 0
    url = ""
    spans: list[Attributes] = [()]
    for token in tokens:
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif token.tag == "a":
            url = str(token.attrs.get("href", ""))
        elif token.type == "span_open":
            spans.append(spans[-1] + token.meta["attributes"])
        elif token.type == "span_close":
            spans.pop()
        elif token.content or token.type != "text":
            text, link = token.content, token.meta.get("link", "")
            image = str(token.attrs.get("src", ""))
            if BUNDLED.fullmatch(link):
                link, image = "", link
            if BUNDLED.fullmatch(image) and not text:
                text = image.partition(":")[2].replace("-", " ")
            attributes = spans[-1] + token.meta.get("attributes", ())
            yield Run(text, bold > 0, italic > 0, url, link, image, attributes)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero", {"maxNesting": _MAX_DEPTH})
    parser.enable(["list", "emphasis", "link", "image", "escape"])
    parser.inline.ruler.at("escape", _escape)
    parser.inline.ruler.at("link", _web_link)
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.inline.ruler.at("image", _image)
    parser.inline.ruler.before("link", "game_link", _game_link)
    parser.inline.ruler.before("link", "span", _span)
    parser.inline.ruler.before("link", "line_break", _line_break)
    return parser


def _escape(state: "StateInline", silent: bool) -> bool:
    """Treat a backslash as an escape only before a markup character. Elsewhere it prints."""
    pair = state.src[state.pos : min(state.pos + 2, state.posMax)]
    before_break = pair == "\\<" and LINE_BREAK.match(state.src[state.pos + 1 : state.pos + 8])
    if len(pair) < 2 or pair[0] != "\\" or not (pair[1] in "*_[]|" or before_break):
        return False
    if not silent:
        state.pending += pair[1]
    state.pos += 2
    return True


def _game_link(state: "StateInline", silent: bool) -> bool:
    match = LINK.match(state.src, state.pos, state.posMax)
    if not match or not match[1].strip():
        return False
    if not silent:
        token = state.push("game_link", "", 0)
        token.meta["link"], token.content = match[1].strip(), (match[2] or "").strip()
    state.pos = match.end()
    _read_attributes(state, silent)
    return True


def _image(state: "StateInline", silent: bool) -> bool:
    from markdown_it.rules_inline import image

    if found := image(state, silent):
        _read_attributes(state, silent)
    return found


def _span(state: "StateInline", silent: bool) -> bool:
    """Parse `[words]{colour=red}`."""
    start, limit = state.pos, state.posMax
    if state.src[start] != "[" or "]{" not in state.src:
        return False
    end = state.md.helpers.parseLinkLabel(state, start, False)
    braces = _BRACES.match(state.src, end + 1, limit) if end > start else None
    if not braces or braces[0][0] == " ":
        return False
    if not silent:
        state.pos, state.posMax = start + 1, end
        state.push("span_open", "span", 1).meta["attributes"] = _attributes(braces[1])
        state.md.inline.tokenize(state)
        state.push("span_close", "span", -1)
    state.pos, state.posMax = braces.end(), limit
    return True


def _read_attributes(state: "StateInline", silent: bool) -> None:
    """Give the last token the `{…}` that follows it, if there is one."""
    if braces := _BRACES.match(state.src, state.pos, state.posMax):
        if not silent:
            state.tokens[-1].meta["attributes"] = _attributes(braces[1])
        state.pos = braces.end()


def _attributes(typed: str) -> Attributes:
    pairs = _ATTRIBUTE.findall(typed.strip())
    return tuple(
        (ATTRIBUTES[name.lstrip(".").lower()], value.strip("\"'“”")) for name, value in pairs
    )


def _line_break(state: "StateInline", silent: bool) -> bool:
    if not (match := LINE_BREAK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending = state.pending.rstrip(" ")
        state.push("line_break", "br", 0).content = "\n"
    state.pos = match.end()
    return True


def _web_link(state: "StateInline", silent: bool) -> bool:
    from markdown_it.rules_inline import link

    if state.src[state.pos] != "[":
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos, True)
    return (
        end > state.pos + 1 and bool(_DESTINATION.match(state.src, end + 1)) and link(state, silent)
    )


def _emphasis(state: "StateInline", silent: bool) -> bool:
    """Parse emphasis, except inside a word or formula: `2*3*4` and `R*H*` keep their stars."""
    from markdown_it.rules_inline import emphasis

    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
    first = state.delimiters[known]
    if state.src[start] == "*" and (_is_cjk(before) or _is_cjk(after)):
        opens, closes = _cjk_emphasis(before, after, single=state.pos - start == 1)
    else:
        opens = first.open and not (before.isalnum() or before in ")]%" or after in ")],/")
        closes = first.close and not after.isalnum()
    for delimiter in state.delimiters[known:]:
        delimiter.open, delimiter.close = opens, closes
    return True


def _is_cjk(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F", "H")


def _cjk_emphasis(before: str, after: str, *, single: bool) -> tuple[bool, bool]:
    """Return whether stars next to Chinese, Japanese or Korean text can open and close emphasis.

    That text need not have spaces around emphasis, so Markdown's usual rules do not work.
    """
    ends_phrase = after in ",./、。，．／・：；！？" or unicodedata.category(after) in ("Pe", "Pf")
    opens = not after.isspace() and not ends_phrase
    closes = not before.isspace() and unicodedata.category(before) not in ("Ps", "Pi")
    # A single star that touches a digit on its outer side is a multiplication sign.
    return opens and not (single and before.isdigit()), closes and not (single and after.isdigit())
