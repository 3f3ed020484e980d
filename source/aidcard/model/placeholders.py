"""What the editor puts in a new item, until the author replaces it."""

import re

# The editor's front end has the same pattern, through `editor/forms.py`.
PLACEHOLDER = re.compile(
    r"Type the (?:title|text|question|label|condition|meaning) here|^New (?:row|column)(?: \d+)?$"
)
TITLE, TEXT, QUESTION = "Type the title here", "Type the text here.", "Type the question here"
PICTURE = "icon:wood-frame"
LABEL, MEANING = "Type the label here", "Type the meaning here"
