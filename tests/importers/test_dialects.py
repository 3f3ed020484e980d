"""Tables, rules and charts in the many ways that people write them."""

import pytest

BOATS = ["|Up|Down", "Tug|+1|2", "Coal barge|-1|1"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "t.md",
            "             Up   Down\n----------- ---- -----\n"
            "Tug          +1    2\nCoal barge   -1    1\n",
        ),
        (
            "t.md",
            "+--+--+--+\n| | Up | Down |\n+==+==+==+\n| Tug | +1 | 2 |\n"
            "+--+--+--+\n| Coal barge | -1 | 1 |\n+--+--+--+\n",
        ),
        ("t.md", "Boat         Up   Down\nTug          +1    2\nCoal barge   -1    1\n"),
    ],
)
def test_tables_that_are_laid_out_with_spaces(run_import, name, source):
    assert [row.removeprefix("Boat") for row in run_import({name: source}).grid()] == BOATS


def test_aligned_text_with_an_empty_cell(run_import):
    source = "Boat     Up    Down\nTug            2\nBarge    1     1\nPunt     3\n"
    assert run_import({"t.txt": source}).grid() == [
        "Boat|Up|Down",
        "Tug||2",
        "Barge|1|1",
        "Punt|3|",
    ]


def test_homebrewery(run_import):
    source = "{{wide\n| Boat | Speed ||\n|    ^| Up | Down |\n|-|-|-|\n| Tug | 1 | {{red 2}} |\n"
    done = run_import({"t.md": f"{source}| Punt | ^| 3 |\n}}}}\n\n\\page\n"})
    assert done.grid() == ["Boat|Up|Down", "Tug|1|2", "Punt|1|3"]
    assert not done.game.notes and not done.table.notes


def test_a_heading_above_some_columns_is_a_group(run_import):
    head = "<tr><th rowspan=2>Boat<th rowspan=2>Crew<th colspan=2>Speed<tr><th>Up<th>Down"
    done = run_import(
        {"t.html": f"<table>{head}<tr><td>Tug<td>a<td>b<td>c<tr><td>Punt<td>d<td>e<td>f"}
    )
    assert done.grid()[0] == "Boat|Crew|Up|Down"
    assert "{title: Speed, column: {from: Up, to: Down}}" in done.yaml


@pytest.mark.parametrize(
    ("name", "source", "roll", "grid"),
    [
        ("t.csv", "2k6;Wynik\n2-7;a\n8-12;b", "2d6", ["2k6|Wynik", "2-7|a", "8-12|b"]),
        (
            "t.csv",
            "0,Even\n+1,Ahead\n+2 or more,Won",
            None,
            ["|", "0|Even", "+1|Ahead", "+2 or more|Won"],
        ),
        ("t.md", "| | |\n|-|-|\n|Rope|Cheap|\n|Sail|Dear|", None, ["|", "Rope|Cheap", "Sail|Dear"]),
        ("t.csv", "Roll,E\n≤1-2,a\n3-6+,b", "d6", ["Roll|E", "2 or less|a", "3 or more|b"]),
        (
            "t.csv",
            "Kind,From,To,E\nIce,1,4,a\nIce,5,6,b",
            "d6",
            ["Roll|Kind|E", "1-4|Ice|a", "5-6|Ice|b"],
        ),
        (
            "t.csv",
            "d4,E\n1-2,Pay one more\n,coin.\n3-4,No",
            "d4",
            ["d4|E", "1-2|Pay one more coin.", "3-4|No"],
        ),
        (
            "t.csv",
            "1..2,3..4,5+,Loss\n1..4,1..2,1,0\n5..6,3..6,2..6,10",
            "d6",
            ["Loss|1..2|3..4|5+", "0|1..4|1..2|1", "10|5..6|3..6|2..6"],
        ),
    ],
)
def test_headers_keys_and_dice(run_import, name, source, roll, grid):
    done = run_import({name: source})
    assert (done.roll, done.grid()) == (roll, grid)


def test_a_table_of_special_rolls_has_no_gap(run_import):
    assert run_import({"t.csv": "d20,E\n1,Sink\n19,Gain\n20,Win"}).codes == []
    assert run_import({"t.csv": "d20,E\n1,Sink\n2,Gain\n3,Win"}).codes == ["roll-gap"]


def test_a_heading_that_links_to_itself(run_import):
    source = '<h3><a href="#a" id="a">Ice (3.1)</a></h3><table><tr><th>A<th>B<tr><td>c<td>d'
    done = run_import({"t.html": source})
    assert (done.table.id, done.table.title.source, done.codes) == ("ice", "Ice", [])


def test_stars_in_html_inside_markdown(run_import):
    done = run_import({"t.md": "<table><tr><th>Boat<th>Crew<tr><td>*Old Tug*<td>2</table>"})
    assert "*Old Tug* | 2" in done.yaml and done.codes == []


def test_a_footnote_further_below_and_text_after_a_table(run_import):
    source = "## Tolls\n\nPay.\n\nBoat|Toll\n-|-\nTug|1‡\n\nNever on credit.\n‡ Twice at night.\n"
    done = run_import({"t.md": f"{source}\n## End\n\nStop."}, "--as", "book")
    assert done.outline() == ["1 Tolls: Pay.", "  Never on credit.", "2 End: Stop."]
    assert done.table.footnotes[0].name == "‡" and done.codes == []


def test_unusual_bullets(run_import):
    done = run_import({"t.md": "◆ Is it day?\n\n- Sail.\n\n◆ Rest.\n"})
    assert [line.strip() for line in done.outline()] == ["Is it day?", "Sail.", "Rest."]
    assert len(done.game.sequences[0].steps) == 2


LINES = [
    "A tug may tow two barges at once, if it has a cap-",
    "tain on board and enough coal for the whole of",
    "its journey.",
]


@pytest.mark.parametrize(
    ("name", "source"),
    [("t.txt", "\n".join(LINES)), ("t.html", "<p>".join(["", *LINES[:2], "7", LINES[2]]))],
)
def test_lines_that_were_copied_from_a_pdf(run_import, name, source):
    (note,) = run_import({name: source}).game.notes
    assert " ".join(note.text.source.split()) == " ".join(LINES).replace("- ", "")


def test_a_table_of_contents_is_left_out_and_a_list_of_pieces_is_not(run_import):
    source = "# Canal\n\n## Contents\n\n- {}\n- {}\n\n## Locks\n\nOpen.\n\n## Tolls\n\nPay."
    assert len(run_import({"t.md": source.format("Locks", "Tolls")}, "--as", "book").outline()) == 2
    assert "A map" in run_import({"t.md": source.format("A map", "Two dice")}, "--as", "book").yaml


def test_a_bad_chart_does_not_stop_the_others(run_import):
    chart = "## {}\n\n```mermaid\ngraph TD\n{}\n{}\n\n"
    charts = [("A", "a --> b", ""), ("B", "c -->", "```"), ("C", "e --> f", "```")]
    done = run_import({"t.md": "".join(chart.format(*each) for each in charts)})
    assert [flow.id for flow in done.game.flows] == ["a", "c"]
    assert "t.md:3: the fence that opens" in done.said and "this chart was not used" in done.said


def test_a_key_becomes_a_note_and_a_dead_end_is_named(run_import):
    source = "graph TD\na -->|Yes| b[The end]\na -->|No| c[Wait]\nsubgraph Key\nk[Red is slow]\nend"
    done = run_import({"t.mmd": source})
    assert done.game.flows[0].notes[0].text.source == "**Key:** Red is slow" and done.codes == []
    assert "see if one is missing: “Wait”" in done.said


@pytest.mark.parametrize(
    ("name", "source", "arrows"),
    [
        ("t.mmd", "graph TD\ngo! --> x+1\nx+1--oend2", [("go", "x-1", ""), ("x-1", "end2", "")]),
        ("t.mmd", "graph TD\na w@--> b\nw@{ animate: true }", [("a", "b", "")]),
        ("t.mmd", "graph TD\nsubgraph s; a --> b; end", [("a", "b", "")]),
        ("t.gv", 'digraph { a -> b [label="\\H from \\T"] }', [("a", "b", "b from a")]),
        ("t.gv", "digraph { a; subgraph s {b} a -> subgraph s {} }", [("a", "b", "")]),
        ("t.gv", 'digraph { a [shape=record, label="Go|<p> Up"]; a:p -> b }', [("a", "b", "Up")]),
    ],
)
def test_charts_as_their_own_programs_draw_them(run_import, name, source, arrows):
    done = run_import({name: source})
    assert (done.arrows, done.codes) == (arrows, [])


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("t.gv", "digraph { a -> b; subgraph CLUSTER_x { label=Day; b } }"),
        ("t.gv", "digraph { a -> b; subgraph x { b; cluster=true; label=Day } }"),
        ("t.mmd", "graph TD\nsubgraph Turn\na --> b\nsubgraph Day\nb\nend\nend"),
    ],
)
def test_groups_of_charts(run_import, name, source):
    assert run_import({name: source}).nodes["b"].group.name == "day"


def test_frames_that_are_charts_of_their_own(run_import):
    source = "graph TD\nsubgraph Day\na --> b\nend\nsubgraph Night\nc --> d\nend\n"
    assert run_import({"t.mmd": source}).codes == []
    assert run_import({"t.mmd": f"{source}e --> b"}).codes.count("unreachable-node") == 2
