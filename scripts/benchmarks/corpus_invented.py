"""Invents rulebooks and aids from a seed, for `corpus_producers.py` to print."""

import random
from dataclasses import dataclass, field
from typing import Literal

# For each language: subjects, actions, conditions, topics, terrains, and the words of the tables.
_WORDS = {
    "en": (
        "Each caravan|A disorganised garrison|The non-phasing player|Any heavily-laden barge"
        "|The quartermaster|A reinforcement|An out-of-supply column|The harbourmaster’s clerk",
        "may move up to # hexes|must surrender # provisions|loses # victory points"
        "|rolls # additional dice|receives a +# modifier|is immediately withdrawn for # turns"
        "|cannot requisition more than # wagons|suffers a −# penalty",
        "during the administration phase|unless it is adjacent to a fortification"
        "|if the weather deteriorates|(even across an impassable mountainside)"
        "|before any opportunity fire is resolved|when its commander is “exhausted”"
        "|at a cost of 1.5 movement points|whenever the line of communication is interrupted",
        "Movement|Supply|Combat|Weather|Leaders|Sieges|Retreats|Stacking|Rivers|Winter Quarters"
        "|Zones of Control|Replacements|Morale|Forced March|Bridges|Scouting|Victory|Night",
        "Clear|Forest|Salt marsh|Hills|Town|Ford|Deep desert|Road",
        "Table|Terrain|Cost|Attack|Defence|Foot|Horse|Effect|Example|Page|The Salt Caravans",
    ),
    "fr": (
        "Chaque caravane|Une garnison désorganisée|Le contre-amiral|L’arrière-garde"
        "|Le maître d’œuvre|Une unité épuisée|Le porte-étendard",
        "peut se déplacer de # cases|doit abandonner # provisions|perd # points de victoire"
        "|lance # dés supplémentaires|reçoit un modificateur de +#|est retirée pendant # tours",
        "pendant la phase d’administration|à moins d’être près d’une fortification"
        "|si la météo se détériore|(même à travers une montagne infranchissable)"
        "|lorsque son chef est « épuisé »|dès que la ligne de communication est interrompue",
        "Mouvement|Ravitaillement|Combat|Météo|Chefs|Sièges|Retraites|Empilement|Rivières|Hiver"
        "|Zones de contrôle|Renforts|Moral|Marche forcée|Ponts|Éclaireurs|Victoire|Nuit",
        "Plaine|Forêt|Marais salant|Collines|Ville|Gué|Désert|Route",
        "Table|Terrain|Coût|Attaque|Défense|Pied|Cheval|Effet|Exemple|Page|Les Caravanes du sel",
    ),
    "de": (
        "Jede Karawane|Eine geschwächte Besatzung|Der Quartiermeister|Die Nord-Armee"
        "|Jede Verstärkungseinheit|Der Hafenmeister|Ein Versorgungszug",
        "zieht höchstens # Felder|verliert # Siegpunkte|erhält # zusätzliche Würfel"
        "|bekommt einen Modifikator von +#|zahlt # Bewegungspunkte|wartet # Spielrunden",
        "während der Verwaltungsphase|außer neben einer Befestigungsanlage"
        "|bei jeder Wetterverschlechterung|(auch über unpassierbare Gebirgsketten)"
        "|vor dem „Gelegenheitsfeuer“|nach der Angriffs- und Rückzugsphase",
        "Bewegung|Versorgung|Kampf|Wetter|Anführer|Belagerungen|Rückzüge|Stapeln|Flüsse|Winter"
        "|Kontrollzonen|Ersatz|Moral|Gewaltmarsch|Brücken|Aufklärung|Sieg|Nacht",
        "Ebene|Wald|Tiefer Sumpf|Hügel|Stadt|Furt|Wüste|Straße",
        "Tabelle|Gelände|Kosten|Angriff|Abwehr|Fuß|Reiter|Wirkung|Beispiel|Seite|Die Salzkarawanen",
    ),
}


@dataclass
class Block:
    kind: Literal["chapter", "section", "rule", "text", "opening", "list", "sidebar", "table"]
    text: str = ""
    # A rule's number, or a list's first marker.
    number: str = ""
    title: str = ""
    footnote: str = ""
    items: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    # A heading above the table's second and third columns.
    over: str = ""
    # Whether it is on a landscape page of its own.
    turned: bool = False


@dataclass
class Invented:
    title: str
    language: str
    is_aid: bool
    columns: int
    size: float
    font: str
    justified: bool
    # Whether paragraphs are parted by an indent, rather than by a space.
    indented: bool
    tables: Literal["ruled", "striped", "level", "plain"]
    page_word: str
    blocks: list[Block]


class _Writer:
    def __init__(self, chance: random.Random, language: str) -> None:
        self.chance = chance
        *self.clauses, self.topics, self.terrains, self.labels = (
            words.split("|") for words in _WORDS[language]
        )
        self.titles = iter(chance.sample(self.topics, len(self.topics)))

    def clause(self, part: int) -> str:
        return self.chance.choice(self.clauses[part]).replace("#", str(self.chance.randint(2, 12)))

    def prose(self, most: int) -> str:
        count = self.chance.randint(max(most // 2, 1), most)
        return " ".join(" ".join(map(self.clause, range(3))) + "." for _ in range(count))

    def listed(self) -> Block:
        items = [self.prose(1) for _ in range(self.chance.randint(2, 4))]
        return Block("list", number=self.chance.choice(["a)", "1.", "•"]), items=items)

    def table(self, kind: str) -> Block:
        word, terrain, cost, attack, defence, foot, horse, effect = self.labels[:8]
        pick, over = self.chance.choice, ""
        if kind == "odds":
            odds = ["1:2", "1:1", "3:2", "2:1", "3:1"]
            results = ["AE", "AR", "–", "DR", "EX", "1/2", "0/1", "DE"]
            rows = [["d6", *odds], *([str(n), *(pick(results) for _ in odds)] for n in range(1, 7))]
        elif kind == "events":
            keys = ["2–3", "4", "5–6", "7", "8–10", "11–12"]
            rows = [["2d6", effect], *([key, self.prose(1)] for key in keys)]
        elif kind == "terrain":
            over, costs, shifts = cost, ["1", "2", "3", "½", "1½"], ["+1", "−1", "0", "×2", ""]
            rows = [[terrain, foot, horse, defence]]
            rows += ([name, pick(costs), pick(costs), pick(shifts)] for name in self.terrains)
        else:
            rows = [["d100", terrain, attack]]
            for n in range(1, 100, 2):
                rows.append([f"{n}–{n + 1}", pick(self.terrains), str(self.chance.randint(1, 40))])
        return Block("table", title=f"{next(self.titles)} {word}", rows=rows, over=over)

    def book(self) -> list[Block]:
        chance, blocks = self.chance, list[Block]()
        tables = chance.sample(["odds", "events", "terrain", "long"], 4)
        has_capitals, has_leads, has_notes, has_turned = (chance.random() < 0.5 for _ in range(4))
        for c, title in enumerate(chance.sample(self.topics, 4), 1):
            blocks.append(Block("chapter", number=str(c), title=title))
            blocks.append(Block("opening" if has_capitals else "text", self.prose(6)))
            for s, name in enumerate(chance.sample(self.topics, 3), 1):
                blocks.append(Block("section", number=f"{c}.{s}", title=name))
                for r in range(1, chance.randint(3, 5)):
                    rule = Block("rule", self.prose(4), f"{c}.{s}.{r}")
                    rule.title = chance.choice(self.topics) if has_leads else ""
                    rule.footnote = self.prose(1) if has_notes and chance.random() < 0.1 else ""
                    blocks.append(rule)
                    if (more := chance.random()) < 0.15:
                        blocks.append(self.listed())
                    elif more < 0.3:
                        blocks.append(Block("text", self.prose(3)))
                    elif more < 0.38:
                        blocks.append(Block("sidebar", self.prose(3), title=self.labels[8]))
                if s == 2:
                    blocks.append(self.table(kind := tables.pop()))
                    blocks[-1].turned = has_turned and kind == "odds"
        return blocks

    def aid(self) -> list[Block]:
        blocks = [self.table(kind) for kind in ("odds", "events", "terrain", "odds")]
        blocks += (Block("sidebar", self.prose(3), title=next(self.titles)) for _ in range(2))
        return self.chance.sample(blocks, len(blocks))


def invented(seed: int) -> Invented:
    chance = random.Random(seed)
    language, is_aid = chance.choice(["en", "en", "fr", "de"]), seed % 4 == 3
    writer, columns = _Writer(chance, language), chance.randint(1 + is_aid, 3)
    return Invented(
        title=writer.labels[10],
        language=language,
        is_aid=is_aid,
        columns=columns,
        size=chance.choice([8.5, 9] if columns == 3 else [9.5, 10, 11]),
        font=chance.choice(["Nimbus Roman", "Nimbus Sans", "P052", "C059"]),
        justified=chance.random() < 0.6,
        indented=chance.random() < 0.3,
        tables=chance.choice(["ruled", "striped", "level", "plain"]),
        page_word=writer.labels[9],
        blocks=writer.aid() if is_aid else writer.book(),
    )
