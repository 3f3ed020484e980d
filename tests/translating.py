"""Writing translations in tests."""

import re

import polib
from click.testing import CliRunner

import aidcard
from aidcard.cli import main

_CYRILLIC = "абцдефгчийклмнопщрстувшхыз"
_LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", _CYRILLIC + _CYRILLIC.upper()
)
# The name in a link, a picture's file, settings and blanks, a line break, and dice.
_KEPT = re.compile(r"(\[\[[^|\]]*|\]\([^)]*\)|\{[^}]*\}|<br>|\b\d*d\d+\b)")


def pseudo(text):
    """A text in which every word is spelt in Cyrillic letters."""
    parts = _KEPT.split(text)
    return "".join(part if n % 2 else part.translate(_LETTERS) for n, part in enumerate(parts))


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def translate(game, language, words=None, *options):
    """Update a translation, and fill in the entries that `words` has. Return its file."""
    done = run("translate", game, language, *options)
    assert done.exit_code == 0, done.output
    file = polib.pofile(done.stdout.splitlines()[0])
    look_up = words if callable(words) else (words or {}).get
    for entry in (entry for entry in file if not entry.obsolete):
        if translation := look_up(entry.msgid):
            entry.msgstr, entry.flags = translation, []
    file.save()
    return file


def replace_in(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def told(game, **options):
    """The code and message of each error and warning."""
    found = aidcard.check(game, **options)
    return [(each.code, each.message) for each in found if each.severity != "note"]
