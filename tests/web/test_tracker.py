from collections import Counter

from helpers import built
from web.driving import in_one_browser, is_in_sight, on_a_phone, press, said

pytestmark = in_one_browser

# Presses the main button, or the one that is given for a step, until the tracker says something.
WALK = """([last, choices]) => {
  const bar = document.querySelector(".tracker");
  const words = (selector) => [...bar.querySelectorAll(selector)].map((it) => it.textContent);
  const seen = [];
  // Laying the page out again at each stop would take most of the time.
  document.body.hidden = true;
  while (seen.length < 2000) {
    const now = words(".now > :not(.trail)").join(" ").replace(/\\s+/g, " ").trim();
    seen.push([words(".clocks li").join(", "), now]);
    if (seen.at(-1).join().includes(last)) break;
    const choice = Object.entries(choices).find(([step]) => now.includes(step))?.[1].shift();
    const buttons = [...bar.querySelectorAll(".answers button")];
    (buttons.find((it) => it.textContent === choice) ?? buttons.at(-1)).click();
  }
  document.body.hidden = false;
  return seen;
}"""

GAME = """
    sides: {red: Red, blue: Blue}
    clocks:
      turn: 1-3
      pulse: 1-3
      season: {follows: turn, values: {Summer: 1, Winter: 2-3}}
    sequences:
      play:
        steps:
          - {id: top, text: Supply.}
          - {text: Freeze., only: {season: Winter}}
          - {text: Act., each: pulse, only: {pulse: [1, 3]}, until: all pass}
          - {text: Raid., side: [red, blue], call: fight, steps: [{text: React., side: blue}]}
          - {text: Close., side: red, advance: turn, goto: {to: top, when: no one has won}}
      fight: {steps: [Aim., Fire.]}
    """


def walk(page, last, choices=None):
    return page.evaluate(WALK, [last, choices or {}])


def words(seen):
    """The last word of each stop."""
    return " ".join(now.removesuffix(" Does this apply?").split()[-1] for _, now in seen)


def test_a_full_yellow_jack_turn(bundled, visit):
    page = visit(bundled("yellow-jack"))
    press(page.locator("#turn-sequence"), "Track")
    skips = {"Hurricanes Ex.": ["Skip"] * 15, "Gales 5.3": ["Skip"] * 15}
    seen = walk(page, "Turn 2", skips | {"Halt the Impulse": ["Yes", *["No"] * 15]})
    counts = Counter(now for _, now in seen)

    def times(text):
        return sum(count for now, count in counts.items() if text in now)

    assert [clocks for clocks, now in seen if "Worth 1 MP" in now] == [
        f"Turn 1, Season Winter, Quarter Other Turns, Impulse {impulse}, MPI {mpi}"
        for impulse in range(1, 5)
        for mpi in range(1, 5)
    ]
    assert (times("Wind Generation"), times("Disembark"), times("Promote Leaders")) == (4, 16, 1)
    assert (times("Weather Gauge"), times("Remove Gale markers"), times("show this Year")) == (
        1,
        1,
        1,
    )
    assert times("Add new OCs") == times("Fleet Admiral Relief") == 0
    battle = next(n for n, (_, now) in enumerate(seen) if "Resolve each Combat" in now)
    assert "Disembark" in seen[battle + 1][1] and seen[-1][1] == "End"

    press(page, "Options")
    page.get_by_label("Turn", exact=True).select_option(label="4")
    press(page.locator(".tracker .answers"), "Start again")
    seen = walk(page, "Turn 5", {"Keep to this order": ["Skip"]})
    assert sum("Add new OCs" in now or "Admiral Relief" in now for _, now in seen) == 2
    assert not any("show this Year" in now for _, now in seen) and "Spring" in seen[-1][0]


def test_loops_calls_jumps_and_going_back(play):
    page = play(GAME)
    press(page.locator("#play"), "Track")
    assert page.locator(".passed-over").count() == 1
    seen = walk(page, "Freeze")
    assert words(seen) == "Supply. Act. pass Act. pass Raid. React. Aim. Fire. 1 1 Supply. Freeze."
    assert [clocks for clocks, _ in seen[2:4]] == [
        f"Turn 1, Pulse {n}, Season Summer" for n in (1, 3)
    ]
    for _ in range(3):
        press(page, "Back")
    assert "Close." in said(page.locator(".now")) and "Turn 1" in said(page.locator(".clocks"))
    press(page, "Back")
    assert said(page.locator("#fight li[aria-current]")) == "2.Fire."
    assert words(walk(page, "End", {"Does this apply": ["No"]})) == "Fire. 1 1 End"


def test_until_repeats_and_one_side_still_counts_the_turns(play):
    page = play(GAME)
    press(page.locator("#play"), "Track")
    press(page, "Options")
    page.get_by_label("Side").select_option(label="Blue")
    assert page.locator("#play").get_by_text("Close.").is_hidden()
    seen = walk(page, "Freeze", {"all pass": ["Repeat"]})
    assert words(seen) == f"Supply. {'Act. pass ' * 3}Raid. React. Aim. Fire. 1 Supply. Freeze."
    assert seen[-1][0].startswith("Turn 2")


def test_the_place_outlasts_a_reload_and_new_revisions(play, tmp_path):
    page = play(GAME)
    press(page.locator("#play"), "Track")
    walk(page, "Freeze")
    walk(page, "Fire")

    def revised(steps):
        text = GAME.replace("[Aim., Fire.]", steps).replace("turn: 1-3", "turn: 0-3")
        built(tmp_path, text.replace("- {id: top", "- New.\n          - {id: top"), only="html")
        page.reload()
        assert "Turn 2" in said(page.locator(".clocks"))
        return said(page.locator(".now"))

    page.reload()
    assert said(page.locator(".now")) == "Play › Fight 2 Fire."
    assert revised("[Load., Aim., Fire.]") == "Play › Fight 3 Fire."
    assert revised("[Load., {id: fire, text: Fire.}]") == "Play › Fight 2 Fire."
    assert revised("[Aim., Shoot.]") == "Play › Fight 2 Shoot."
    assert "not in this revision" in revised("[Aim.]")
    assert "Close." in said(page.locator(".now"))


def test_a_question_and_its_answers_are_in_sight_on_a_phone(bundled, visit):
    page = on_a_phone(visit(bundled("yellow-jack")))
    press(page.locator("#turn-sequence"), "Track")
    walk(page, "Halt the Impulse")
    for part in page.locator(".now > *, .tracker .answers").all():
        assert is_in_sight(part), said(part)
    press(page, "Options")
    assert is_in_sight(page.locator(".ask")) and is_in_sight(page.locator(".tracker .answers"))
    page.evaluate("scrollTo(0, 0)")
    page.get_by_role("button", name="Options").click(timeout=5000)


def test_a_called_sequence_is_a_detour_from_the_one_place(play):
    page = play(GAME)
    scope, now = page.locator(".scope"), page.locator(".now")
    press(page.locator("#play"), "Track")
    walk(page, "Freeze")
    press(page.locator("#fight"), "Track")
    assert "Inside Fight" in said(scope) and "Turn 2" in said(page.locator(".clocks"))
    press(page, "Next")
    press(page.locator("#play"), "Track")
    assert "Fire." in said(now)
    press(scope, "Repeat")
    assert "Aim." in said(now)
    press(scope, "Leave")
    page.reload()
    assert "Fight is over. Back in Play." in said(scope) and "Freeze." in said(now)
    press(scope, "Repeat")
    assert words(walk(page, "Freeze")) == "Aim. Fire. Freeze."
    press(page, "Next")
    assert scope.is_hidden()


def test_tracking_what_the_step_calls_goes_on_after_it(play):
    page = play(
        "sequences: {play: {steps: [{text: War., call: war}, Rest.]}, war: {steps: [Aim.]}}"
    )
    press(page.locator("#war"), "Track")
    press(page.locator("#play"), "Track")
    assert page.locator(".scope").is_hidden()
    press(page.locator("#war"), "Track")
    assert words(walk(page, "End")) == "Aim. Rest. End"


def test_a_new_turn_shows_its_first_impulse(play):
    page = play(GAME)
    press(page.locator("#play"), "Track")
    assert walk(page, "Turn 2")[-1][0] == "Turn 2, Pulse 1, Season Winter"


def test_a_jump_out_of_an_impulse_to_a_new_turn_shows_its_first_impulse(play):
    page = play("""
        clocks: {turn: 1-3, pulse: 1-3}
        sequences:
          play:
            steps:
              - {id: top, text: Supply.}
              - title: Pulses
                each: pulse
                steps: [Act., {text: Rest., only: {pulse: 2}, advance: turn, goto: top}]
        """)
    press(page.locator("#play"), "Track")
    assert walk(page, "Turn 2")[-1][0] == "Turn 2, Pulse 1"


def test_a_second_tab_follows_and_never_overwrites(play):
    page = play(GAME)
    press(page.locator("#play"), "Track")
    with page.context.new_page() as awake, page.context.new_page() as asleep:
        asleep.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
        for other in (awake, asleep):
            other.goto(page.url)
        walk(page, "Freeze")
        awake.locator(".now", has_text="Freeze.").wait_for()
        press(asleep, "Next")
        page.reload()
        assert "Freeze." in said(asleep.locator(".now")) and "Freeze." in said(page.locator(".now"))


def test_search_leads_to_another_sides_step(play):
    page = play(GAME)
    press(page.locator("#play"), "Track")
    press(page, "Options")
    page.get_by_label("Side").select_option(label="Blue")
    page.locator(".finder input").fill("close")
    page.keyboard.press("Enter")
    assert is_in_sight(page.locator("#play").get_by_text("Close."))


def test_a_place_kept_by_an_earlier_aidcard_is_found(play):
    page = play(GAME)
    press(page.locator("#play"), "Track")
    walk(page, "Freeze")
    page.evaluate("""() => {
      const key = Object.keys(localStorage).find((each) => each.startsWith("aidcard "));
      const { trail, ...rest } = JSON.parse(localStorage[key]);
      const trails = [["fight", []], ["play", trail.map(({ root, back, ...place }) => place)]];
      localStorage[key] = JSON.stringify({ ...rest, open: "play", trails });
    }""")
    page.reload()
    assert "Freeze." in said(page.locator(".now"))
