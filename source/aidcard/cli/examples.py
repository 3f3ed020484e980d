"""The examples at the end of each `--help`. Tests run them."""

# For each command: a description, and the command line.
EXAMPLES = {
    "": {
        "Make or change a game in your browser": "edit",
        "Start a game as a text file": "new my-game",
        "Make its PDF and web page": "build my-game",
        "See the options of a command": "build --help",
    },
    "build": {
        "Make the PDFs and web pages, in build/my-game/": "build my-game",
        "Make a folder that you can give to players": "build my-game --public",
        "Make PDF/X files for a print shop": "build my-game --paper a4 --shop pdf-x1a",
        "Make them in every language": "build my-game --language all",
    },
    "check": {
        "List errors, warnings and notes": "check my-game",
        "In a GitHub workflow, also fail on warnings": "check my-game --strict --format github",
        "Get help with the error `roll-gap`": "check --explain roll-gap",
    },
    "diff": {
        "Compare with the git tag v1.0": "diff v1.0 my-game",
        "Compare two folders, and print JSON": "diff first-edition my-game --format json",
    },
    "edit": {
        "Start a new game, or open one": "edit",
        "Open a game": "edit my-game",
    },
    "errata": {
        "Show the changes since the git tag v1.0": "errata my-game --since v1.0",
        "Compare with an old folder": "errata my-game --since first-edition --strike",
    },
    "export": {
        "Tables for a spreadsheet": "export my-game --to csv",
        "Pictures for a forum": "export my-game --to png --width 1200",
        "For Tabletop Simulator": "export my-game --to tts --base-url https://example.org/my-game/",
    },
    "fmt": {
        "Align the columns of each grid": "fmt my-game",
        "Only check that they are aligned": "fmt my-game --check",
    },
    "icons": {
        "Find icons of swords": "icons sword",
        "Find one with two words in its name": "icons crossed swords",
    },
    "import": {
        "Make a new game from a table": "import morale.csv --roll 2d6 -o morale.yaml",
        "Make one from a PDF, and list every guess": "import rules.pdf -o new/game.yaml --all",
        "Add a list of steps to a game": "import turn.md --as sequence --into my-game",
    },
    "impose": {
        "Four copies of the card `aid`, on A4": "impose my-game aid --copies 4 --paper a4",
        "A rulebook to fold and staple": "impose drowned-road rules --layout booklet",
        "Measure how far your printer moves the backs": "impose --test-sheet --paper a4",
    },
    "link": {
        "See what would change": "link my-game --dry-run",
        "Make the changes": "link my-game",
    },
    "new": {
        "Start a game": "new river-war",
        "Add a GitHub workflow to your game": "new my-game --github",
    },
    "odds": {
        "One column of the table `combat`, at +1": "odds my-game combat --column 2:1 --modifier 1",
        "The average hits in each column": "odds flying-colors large-vessels --part H --mean H",
    },
    "overrides": {
        "List what an expansion changes": "overrides smugglers",
    },
    "schema": {"Save it in the game's folder": "schema > my-game/aidcard.schema.json"},
    "serve": {
        "Show a game while you edit it": "serve my-game",
        "Show it on A4 paper, and use port 8000": "serve my-game --paper a4 --port 8000",
    },
    "translate": {
        "Start a French translation, or update it": "translate my-game fr",
        "Make a spreadsheet for a translator": "translate my-game de --to-spreadsheet german.xlsx",
    },
}


def format_examples(command: str) -> str:
    lines = (f"  # {what}\n  aidcard {call}" for what, call in EXAMPLES.get(command, {}).items())
    # `\b` stops Click from rewrapping the lines.
    return "\n".join(["\b", "Examples:", *lines])
