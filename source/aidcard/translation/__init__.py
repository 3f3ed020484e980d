"""Translations: which texts have words, what a gettext file says for each, and what is wrong.

`texts` lists the messages of a game, and makes the translated model. `catalog` reads and writes
the gettext file. `status` pairs the two, `differences` and `terms` check each pair, `findings`
reports on them, and `updating` brings the file up to date.
"""
