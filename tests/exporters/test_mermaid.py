import json
import re


def test_a_flow(export, harbour):
    done = export(harbour, "mermaid")
    *chart, comment = done.text("attack.mmd").splitlines()
    assert comment == "%% Harbour & <Mole> · Revision 1.10"
    assert chart == [
        *("---", 'title: "Attack"', "---", "flowchart TD"),
        '  aim["<b>Aim</b><br>Pick a #quot;target#quot;."]',
        '  seen{{"Seen?"}}',
        '  to-play_supply>"Play: I.\xa0Supply"]',
        '  end_(["Roll."])',
        '  subgraph firing ["Firing"]',
        *("    seen", "    to-play_supply", "    end_", "  end"),
        "  aim --> seen",
        '  seen -->|"Yes"| end_',
        '  seen -->|"No"| to-play_supply',
    ]
    assert "`unsure` in attack" in done.stderr


def test_a_sequence_has_its_jump(export, harbour):
    chart = export(harbour, "mermaid").text("play.mmd")
    (question,) = re.findall(r'(n\d+)\{\{".*no one has won', chart, re.I)
    assert f'{question} -->|"<b>Yes</b>"| n1\n' in chart


def test_text_stays_text(export):
    text = "<b> `a` #35; $$x$$ fa:fa-car %%{init}%% direction TB"
    chart = export(
        f"flows: {{f: {{nodes: {{a: {{text: {json.dumps(text)}, end: true}}}}}}}}", "mermaid"
    )
    assert chart.text("f.mmd").splitlines()[-2] == (
        '  a(["#lt;b#gt; #96;a#96; #35;35; #36;#36;x#36;#36; fa#58;fa-car #37;%{init}#37;%'
        ' direction#32;TB"])'
    )


def test_ids_that_mermaid_would_misread(export):
    names = ["end-turn", "class", "constructor", "a--b", "endgame"]
    nodes = {
        name: {"text": "Go.", "next": to} for name, to in zip(names, [*names[1:], "z"], strict=True)
    }
    nodes["z"] = {"text": "Stop.", "end": "true"}
    chart = export(f"flows: {json.dumps({'f': {'nodes': nodes}})}", "mermaid").text("f.mmd")
    assert re.findall(r"(\S+) -->", chart) == [
        "end_turn_",
        "class_",
        "constructor_",
        "a_-b",
        "endgame",
    ]
