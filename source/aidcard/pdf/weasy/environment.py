"""Import WeasyPrint on demand, capture its log, parse style sheets and limit what it may fetch."""

import contextlib
import logging
import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import md5
from typing import Any

from aidcard.model.assets import Image
from aidcard.pdf.weasy.jpeg import upright
from aidcard.text.fonts import Fonts
from aidcard.theme.pictures import SCHEME

# All threads share WeasyPrint's log.
_LOCK = threading.RLock()
_MAX_CACHED_STYLES = 4


@cache
def weasy() -> Any:
    """Return the `weasyprint` package. Importing it is slow, so that waits for the first use."""
    with _LOCK:
        from aidcard.pdf.weasy.loading import load

        return load()


@contextlib.contextmanager
def capture_log(messages: list[str]) -> Iterator[None]:
    """Add WeasyPrint's warnings to `messages`. It logs what it cannot print, and never raises."""
    handler, logger = logging.Handler(logging.WARNING), logging.getLogger("weasyprint")
    handler.emit = lambda record: messages.append(record.getMessage())  # type: ignore[method-assign]
    with _LOCK:
        logger.addHandler(handler)
        try:
            yield
        finally:
            logger.removeHandler(handler)


@dataclass(frozen=True)
class ParsedStyles:
    font_config: Any
    sheets: list[Any]
    # The name of the style sheet and WeasyPrint's message, for each rule that it ignores.
    ignored: list[tuple[str, str]]


_recent_styles: dict[str, ParsedStyles] = {}


def parsed_styles(key: str, fonts: Fonts, sheets: Iterable[tuple[str, str]]) -> ParsedStyles:
    """Parse style sheets, given as (name, text). The last few results are cached by `key`."""
    with _LOCK:
        styles = _recent_styles.pop(key) if key in _recent_styles else _parse(fonts, sheets)
        _recent_styles[key] = styles
        if len(_recent_styles) > _MAX_CACHED_STYLES:
            del _recent_styles[next(iter(_recent_styles))]
    return styles


def _parse(fonts: Fonts, sheets: Iterable[tuple[str, str]]) -> ParsedStyles:
    config, fetcher = weasy().text.fonts.FontConfiguration(fonts), url_fetcher({})
    styles = ParsedStyles(config, [], [])
    for name, text in sheets:
        with capture_log(messages := list[str]()):
            styles.sheets.append(weasy().CSS(string=text, font_config=config, url_fetcher=fetcher))
        styles.ignored.extend((name, message) for message in dict.fromkeys(messages))
    return styles


def picture_name(image: Image) -> str:
    """Return how the name of a raster picture starts in a PDF. One more character follows."""
    return f"/i{md5((SCHEME + image.key).encode(), usedforsecurity=False).hexdigest()}"


def url_fetcher(images: Mapping[str, Image]) -> Any:
    """Return a fetcher that reads only `data:` URIs and the addresses in `images`."""
    fetcher = weasy().URLFetcher(allowed_protocols={"data"})
    fetch_data, response = fetcher.fetch, weasy().urls.URLFetcherResponse

    def fetch(url: str, headers: object = None) -> Any:
        if not (image := images.get(url)):
            with contextlib.closing(fetch_data(url, headers)) as found:
                image = Image(found.content_type, found.read())
        image = upright(image) if image.media_type == "image/jpeg" else image
        return response(url, image.data, {"Content-Type": image.media_type})

    fetcher.fetch = fetch
    return fetcher
