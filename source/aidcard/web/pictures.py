"""Put each picture into a web page once, however often the page shows it.

A picture that is shown once stays an `<img>`. Any other becomes a symbol, which each place uses.
So does an icon that takes the colour of its text, which an `<img>` cannot do.
"""

import io
import re
from collections import Counter
from collections.abc import Mapping

from aidcard.model.assets import Image
from aidcard.theme.filters import figure
from aidcard.theme.pictures import ADDRESS

_USE = re.compile(
    rf'<(?P<tag>img|image)(?P<before> [^<>]*?)?? (?:src|href)="(?P<address>{ADDRESS.pattern})"'
    r"(?P<after>[^<>]*?)/?>"
)
# How `web/rich.py` names a picture for the script.
_IN_DATA = re.compile(rf'(?<="picture":"){ADDRESS.pattern}')
_IN_STYLE = re.compile(rf"(?<=url\()(&#3[49];|['\"]?)({ADDRESS.pattern})")
# Where a picture's data goes. A game's text cannot look like this, because it is escaped.
_FOR_DATA = re.compile(rf"<({ADDRESS.pattern})>")


def with_pictures(page: str, images: Mapping[str, Image]) -> bytes:
    """Encode `page`, with the `images` in place of the addresses that stand for them."""
    # The data goes in last, since each change to a string would copy all of it.
    parts = _FOR_DATA.split(_with_symbols(page, images))
    data = io.BytesIO()
    data.writelines((images[part].uri if n % 2 else part).encode() for n, part in enumerate(parts))
    return data.getvalue()


def _with_symbols(page: str, images: Mapping[str, Image]) -> str:
    in_data = set(_IN_DATA.findall(page))
    counts = Counter(use["address"] for use in _USE.finditer(page))
    shared = [
        address
        for address in sorted({*counts, *in_data} & images.keys())
        if counts[address] > 1 or address in in_data or images[address].stencil
    ]

    def replace(use: re.Match[str]) -> str:
        address, rest = use["address"], (use["before"] or "") + use["after"]
        if not (image := images.get(address)):
            return use[0]
        if address not in shared:
            return use[0].replace(address, f"<{address}>")
        classes = "img stencil" if image.stencil else "img"
        rest, count = re.subn(' class="', f' class="{classes} ', rest)
        rest += "" if count else f' class="{classes}"'
        if use["tag"] == "image":
            return f'<use href="#{_id(address)}"{rest}/>'
        rest = re.sub(r' alt=" ?"', ' aria-hidden="true"', rest)
        rest = rest.replace(' alt="', ' role="img" aria-label="')
        size = f'width="{figure(image.width)}" height="{figure(image.height)}"'
        return f'<svg {size} {_view_box(image)}{rest}><use href="#{_id(address)}"/></svg>'

    def in_style(url: re.Match[str]) -> str:
        return f"{url[1]}<{url[2]}>" if url[2] in images else url[0]

    page = _IN_DATA.sub(lambda found: _id(found[0]), _USE.sub(replace, page))
    page = _IN_STYLE.sub(in_style, page)
    if not shared:
        return page
    symbols = "".join(_symbol(address, images[address]) for address in shared)
    before, body, after = page.rpartition("</body>") if "</body>" in page else (page, "", "")
    return f'{before}<svg class="symbols" aria-hidden="true">{symbols}</svg>\n{body}{after}'


def _id(address: str) -> str:
    return f"index.{address.replace(':', '-')[:24]}"


def _view_box(image: Image) -> str:
    return f'viewBox="0 0 {figure(image.width)} {figure(image.height)}"'


def _symbol(address: str, image: Image) -> str:
    content = f'<image width="100%" height="100%" href="<{address}>"/>'
    if image.stencil:
        # Only our own icons are stencils, so their markup is safe to include.
        content = image.data.decode().partition(">")[2].removesuffix("</svg>")
    return f'<symbol id="{_id(address)}" {_view_box(image)}>{content}</symbol>'
