"""The cases in `cases/`: small games with their findings written above the faulty lines.

A file is named after a code and holds cases parted by `=====` lines, of which the first is the
example in the docs. `#> code: words` expects a finding on the next line, whose message or hint
has those words. No other error or warning may appear, and no other note of the file's code.
"""

import re
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent / "cases"


@dataclass(frozen=True)
class Case:
    code: str
    number: int
    text: str
    # Each finding's code, line and words.
    expected: tuple

    def __str__(self):
        return f"{self.code}-{self.number}"


def read_cases():
    for file in sorted(FOLDER.glob("*.txt")):
        for number, part in enumerate(re.split(r"(?m)^=====.*\n", file.read_text("utf-8")), 1):
            lines, expected = ["title: Example"], []
            for line in part.splitlines():
                if match := re.fullmatch(r"\s*#> ([\w-]+): (.*)", line):
                    expected.append((match[1], len(lines) + 1, match[2]))
                else:
                    lines.append(line)
            yield Case(file.stem, number, "\n".join(lines) + "\n", tuple(expected))
