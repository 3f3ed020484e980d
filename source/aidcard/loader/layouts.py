"""Read and check a game's custom templates and style sheets."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from aidcard.diagnostics import Problem, Source, SourceMap, Span, nearest, suggest
from aidcard.loader.css import Unfit
from aidcard.loader.pictures.images import Images
from aidcard.model.base import File, ParseError, address
from aidcard.resources import LAYOUTS, PARTS, layout_names
from aidcard.syntax import files

LARGEST = 1_000_000
# These work in every release. Any other file replaces a built-in one, which may change.
_STABLE_NAMES = ("styles/extra.css", *PARTS)
_BLOCK = re.compile(r"\{%[-+]?\s*block\s+(\w+)")
_STAMP = re.compile(r"compared with aidcard (\w+)")


def read_layouts(
    named: File | None, places: SourceMap, root: Path
) -> tuple[dict[str, Source], list[Problem]]:
    """Read the folder that the theme names, or else a folder `layouts` beside the game."""
    at = named.at if named else ""
    homes = places.folders(at)
    found: dict[str, Source] = {}
    problems: list[Problem] = []
    images = Images()
    try:
        if not named and not any((home / "layouts").is_dir() for home in homes):
            return {}, []
        folder = files.first_inside(root, homes, named.name if named else "layouts")
        if not folder.is_dir():
            raise ParseError(f"there is no folder `{folder}`", "check the name", "missing-file")
        for name in _names_in(folder, root):
            if name not in layout_names():
                problems += _check_unused(name, folder / name, bool(named), places)
                continue
            data = files.read_bytes(files.inside(root, folder, name), LARGEST)
            try:
                text, encoding = files.decode(data)
            except files.StrayByte as decode_error:
                places.spans[line := address("layouts", name)] = decode_error.span(
                    str(folder / name)
                )
                problems.append(
                    Problem(decode_error.code, line, str(decode_error), decode_error.hint)
                )
                continue
            source = Source(str(folder / name), tuple(text.split("\n")))
            _register_lines(name, source, places)
            if warning := files.encoding_warning(source.name, text, encoding):
                line = address("layouts", name, str(warning.line))
                problems.append(Problem(warning.code, line, warning.message, warning.hint))
            problems += (*_unknown_blocks(name, source), *_check_compared(name, text))
            # Even a draft must not get a style sheet that would load something.
            try:
                clean = images.clean_style(text) if name.endswith(".css") else text
                found[name] = Source(source.name, tuple(clean.split("\n")))
            except Unfit as style_error:
                problems.append(_style_problem(name, style_error))
    except ParseError as error:
        problems.append(Problem(error.code, at, str(error), error.hint))
    except OSError as error:
        message = f"the layouts cannot be read: {error.strerror}"
        problems.append(Problem("missing-file", at, message, "check the folder's name"))
    return found, problems


def _names_in(folder: Path, root: Path) -> list[str]:
    """List the layout files in `folder`.

    Files that a symbolic link puts outside `root` are listed only if they have a built-in layout's
    name.
    """
    names = {name for name in layout_names() if (folder / name).exists()}
    for path in (p for pattern in ("*", "*/*") for p in folder.glob(pattern)):
        if path.suffix in (".html", ".css"):
            with suppress(ParseError):
                files.confine(root, path, "", folder)
                names.add(path.relative_to(folder).as_posix())
    return sorted(names)


def _check_unused(name: str, path: Path, named: bool, places: SourceMap) -> Iterator[Problem]:
    """Report a file that replaces no built-in layout, if it seems to be meant as one.

    `named` is true if the theme names the folder.
    """
    built_in = layout_names()
    alike = (known for known in built_in if Path(known).name == Path(name).name)
    near = next(alike, None) or nearest(name, built_in, 0.85)
    if near or named or Path(name).parent in {Path(known).parent for known in built_in}:
        places.spans[at := address("layouts", name)] = Span(Source(str(path)))
        hint = f"did you mean `{near}`?" if near else "put your own styles in `styles/extra.css`"
        message = f"`{name}` does not replace any of aidcard's files"
        yield Problem("unused-layout", at, message, hint)


def _register_lines(name: str, source: Source, places: SourceMap) -> None:
    """Give each line an address, for problems that are found later, when the file is used."""
    places.spans[address("layouts", name)] = Span(source)
    for n, line in enumerate(source.lines):
        span = Span(source, n, len(line) - len(line.lstrip()), n, len(line))
        places.spans[address("layouts", name, str(n + 1))] = span


def _unknown_blocks(name: str, source: Source) -> Iterator[Problem]:
    extends = any(f"aidcard/{name}" in line and "extends" in line for line in source.lines)
    built_in = _BLOCK.findall(_built_in(name)) if extends else []
    for n, line in enumerate(source.lines, 1):
        for block in (b for b in _BLOCK.findall(line) if built_in and b not in built_in):
            hint = suggest(block, built_in, f"its blocks are {', '.join(built_in)}")
            message = f"aidcard's `{name}` has no block `{block}`"
            yield Problem("unused-layout", address("layouts", name, str(n)), message, hint, block)


def _check_compared(name: str, text: str) -> Iterator[Problem]:
    """Warn about a replaced layout, unless a comment says it was compared with this version.

    An old copy would silently leave out what newer releases print.
    """
    if name in _STABLE_NAMES or text == (built_in := _built_in(name)):
        return
    stamp = hashlib.sha256(built_in.encode()).hexdigest()[:8]
    if stamp in (stamps := _STAMP.findall(text)):
        return
    why = "has changed since they were compared" if stamps else "may change in any release"
    comment = "/* %s */" if name.endswith(".css") else "{# %s #}"
    line = comment % f"compared with aidcard {stamp}"
    hint = f"compare it with `{LAYOUTS / name}`, then put the line `{line}` in it"
    message = f"this replaces aidcard's `{name}`, which {why}"
    yield Problem("replaced-layout", address("layouts", name), message, hint)


def _style_problem(name: str, error: Unfit) -> Problem:
    code = "too-large" if error.code == "too-large" else "bad-layout"
    message = f"this style sheet cannot be used: {error}"
    return Problem(code, address("layouts", name, str(error.line)), message, error.hint)


def _built_in(name: str) -> str:
    return (LAYOUTS / name).read_text("utf-8")
