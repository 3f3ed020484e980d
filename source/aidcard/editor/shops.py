"""Print shops in the editor: their list, and how they will print a page's colours."""

from PIL import Image

from aidcard.model.game import Game
from aidcard.prepress.shops import order_for, shops
from aidcard.theme.palette import palette_of
from aidcard.web.rich import JsonObject


def shops_json() -> list[JsonObject]:
    """The plain standards come first."""
    return [
        {
            "name": shop.name,
            "title": shop.title,
            "takes": shop.takes,
            "adjustable": shop.adjustable,
            "converts": bool(shop.profile),
            "bleed": shop.bleed,
            "safe": shop.safe,
        }
        for shop in sorted(shops().values(), key=lambda shop: not shop.adjustable)
    ]


def as_printed(page: Image.Image, name: str, game: Game) -> Image.Image:
    """Return a page in the colours of a shop's press, or as it is if those are not known."""
    if not (shop := shops().get(name)) or not shop.profile:
        return page
    from aidcard.builder.shop import game_inks
    from aidcard.prepress.inks import Separation

    inks = game_inks(game, palette_of(game.theme))
    return Separation(order_for(name).profile, shop.ink_limit, inks).proof(page)
