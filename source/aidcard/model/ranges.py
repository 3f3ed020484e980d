"""Sets of whole numbers, as the keys of a table spell them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

DASHES = "‐‑‒–—−"
_PLAIN = str.maketrans(dict.fromkeys(DASHES, "-"))
_N = r"([+-]?\d{1,9})"
_SPELLINGS: dict[str, Callable[..., tuple[float, float]]] = {
    _N: lambda a: (a, a),
    rf"{_N} ?(?:-|\.\.|…|to) ?{_N}": lambda a, b: (a, b),
    rf"{_N} ?(?:\+|or (?:more|higher|greater))": lambda a: (a, inf),
    rf"{_N} ?(?:-|or (?:less|lower|fewer))": lambda a: (-inf, a),
    rf"(?:≥|>=) ?{_N}": lambda a: (a, inf),
    rf"(?:≤|<=) ?{_N}": lambda a: (-inf, a),
    rf"> ?{_N}": lambda a: (a + 1, inf),
    rf"< ?{_N}": lambda a: (-inf, a - 1),
}


@dataclass(frozen=True)
class Numbers:
    """Closed stretches of whole numbers, whose ends may be infinite."""

    stretches: tuple[tuple[float, float], ...]

    def __contains__(self, number: int) -> bool:
        return any(low <= number <= high for low, high in self.stretches)


def plain_dashes(text: str) -> str:
    return text.translate(_PLAIN)


def parse_numbers(key: str, *, percentile: bool = False) -> Numbers | None:
    """Read `4`, `1-3`, `11,12`, `6+`, `<0` and their kin. With `percentile`, `00` is 100."""
    stretches = []
    for part in " ".join(plain_dashes(key).casefold().split()).split(","):
        for pattern, bounds in _SPELLINGS.items():
            if match := re.fullmatch(pattern, part.strip()):
                ends = [100 if percentile and n == "00" else int(n) for n in match.groups()]
                stretches.append(bounds(*ends))
                break
        else:
            return None
    return Numbers(tuple(stretches))


def is_otherwise(key: str) -> bool:
    return key.strip().casefold() == "otherwise"
