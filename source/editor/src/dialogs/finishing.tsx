// The Finish dialog: PDFs, sheets, shop files, the web reference, exports, releases and errata.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { keepTyping } from "../game/selection";
import { childrenAt, textAt } from "../game/tree";
import { Message } from "../panels/controls";
import { findingsOpen } from "../panels/Findings";
import { change, saveValue } from "../server/edits";
import { orTell } from "../server/requests";
import { editable, game } from "../server/state";
import { ask, submitting } from "./Dialog";
import { Choice, type Fields, Job, type Options, PAPERS, Tick } from "./jobs";
import { PrintShop } from "./shop";

const TABS = {
  PDFs: Pdfs,
  "Home printer": Sheets,
  "Print shop": PrintShop,
  Web: Website,
  Export,
  Revisions,
};

export function finish(): void {
  keepTyping.current();
  ask("Finish", ({ answer }) => {
    const [shown, setShown] = useState<keyof typeof TABS>("PDFs");
    const Tab = TABS[shown];
    return (
      <div class="finish">
        <nav class="tabs" aria-label="What to make">
          {(Object.keys(TABS) as (keyof typeof TABS)[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === shown}
              onClick={() => setShown(name)}
            >
              {name}
            </button>
          ))}
        </nav>
        <Unresolved close={() => answer(null)} />
        <Tab />
      </div>
    );
  });
}

function Unresolved({ close }: { close: () => void }): JSX.Element | null {
  const [first, ...more] = (game.value?.findings ?? []).filter((f) => f.severity !== "note");
  const show = () => {
    findingsOpen.value = true;
    close();
  };
  if (!first) return null;
  return (
    <div class="banner error">
      <p>
        <Message text={first.message} names="ids" />
        {more.length > 0 &&
          ` There ${more.length > 1 ? "are" : "is"} ${more.length} more to check.`}
      </p>
      <button type="button" onClick={show}>
        Show
      </button>
    </div>
  );
}

const BLEEDS: Options = { "": "None", "3mm": "3 mm", "1/8in": "⅛ inch" };
const LAYOUTS: Options = {
  grid: "Cards to cut out, printed on both sides",
  fold: "Front and back side by side, to fold",
  booklet: "A booklet to fold and staple",
  poster: "A large page on several sheets",
};
const WEB_FORMS: Options = {
  file: "One file, to send to players",
  site: "A folder, to put on a web site",
};
const EXPORTS: Options = {
  png: "Pictures (PNG)",
  csv: "A spreadsheet (CSV)",
  markdown: "A wiki (Markdown)",
  vassal: "VASSAL",
  tts: "Tabletop Simulator",
  foundry: "Foundry VTT",
  mermaid: "Mermaid charts",
  json: "Other programs (JSON)",
};

function Pdfs(): JSX.Element {
  const job = ({ paper, bleed, ink }: Fields) => ({
    make: "Pdfs",
    paper: paper || null,
    bleed: bleed || null,
    ink_saver: Boolean(ink),
  });
  return (
    <Job button="Make the PDFs" job={job}>
      <p>One PDF for each card and book.</p>
      <Choice label="Paper" name="paper" options={PAPERS} />
      <Choice label="Bleed, for a copy shop" name="bleed" options={BLEEDS} />
      <Tick label="Save ink: black lines on white" name="ink" />
    </Job>
  );
}

function Sheets(): JSX.Element {
  const documents = (game.value?.documents ?? []).filter(({ kind }) =>
    ["card", "book"].includes(kind),
  );
  const titles = Object.fromEntries(documents.map(({ id, title }) => [id, title]));
  const job = ({ card, layout, paper, copies }: Fields) => ({
    make: "Sheets",
    card: card || null,
    layout,
    paper: paper || null,
    copies: Number(copies),
  });
  return (
    <Job button="Make the sheets" job={job}>
      <Choice label="Print" name="card" options={{ "": "All cards", ...titles }} />
      <Choice label="As" name="layout" options={LAYOUTS} />
      <Choice
        label="Paper in your printer"
        name="paper"
        options={{ ...PAPERS, tabloid: "Tabloid", a3: "A3" }}
      />
      <label class="field">
        Copies <input type="number" name="copies" min={1} max={100} defaultValue="1" required />
      </label>
    </Job>
  );
}

function Website(): JSX.Element {
  return (
    <Job
      button="Make the web reference"
      job={({ form }) => ({ make: "Website", single_file: form === "file" })}
    >
      <p>The rules and cards for a phone, with search and dice. Nothing private is in it.</p>
      <Choice label="As" name="form" options={WEB_FORMS} />
    </Job>
  );
}

function Export(): JSX.Element {
  return (
    <Job
      button="Export"
      job={({ to, url }) => ({ make: "Export", to, base_url: to === "tts" ? url : "" })}
    >
      <Choice label="For" name="to" options={EXPORTS} />
      <label class="field">
        For Tabletop Simulator: the web folder where you will put the pictures
        <input type="url" name="url" placeholder="https://example.org/my-game/" />
      </label>
    </Job>
  );
}

function Revisions(): JSX.Element {
  const released = childrenAt("revisions")
    .map(({ name }) => name)
    .reverse();
  const current = textAt("revision") ?? "";
  const [since, setSince] = useState("");
  const [working, setWorking] = useState(false);
  const old = released.includes(since) ? since : (released[0] ?? "");
  const release = async ({ name }: Fields) => {
    setWorking(true);
    await orTell(change("release", () => ({ name })));
    setWorking(false);
  };
  const isReleased = released.includes(current);
  const rename = ({ name }: Fields) => saveValue(() => "revision", name);
  return (
    <>
      {editable.value && (
        <form key={current + isReleased} onSubmit={submitting(isReleased ? rename : release)}>
          <p>
            {isReleased
              ? `“${current}” is released. Before you publish changes, give the next revision a name.`
              : "When you publish a revision, release it here. aidcard keeps a copy, and can later tell players what has changed."}
          </p>
          <div class="row">
            <input
              name="name"
              aria-label="Name of the revision"
              defaultValue={isReleased ? "" : current}
              placeholder={isReleased ? "Second edition" : "First edition"}
              required
            />
            <button type="submit" disabled={working}>
              {isReleased ? "Start this revision" : "Release"}
            </button>
          </div>
          {working && <p class="working">Working…</p>}
        </form>
      )}
      {old && (
        <section key={old}>
          <label class="field">
            Compare with
            <select value={old} onChange={(event) => setSince(event.currentTarget.value)}>
              {released.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
          <Job button="Show what has changed" job={() => ({ make: "Changes", since: old })} />
          <Job
            button="Make the errata"
            job={({ strike }) => ({ make: "Errata", since: old, strike: Boolean(strike) })}
          >
            <Tick label="Also print the old words, crossed out" name="strike" />
          </Job>
        </section>
      )}
    </>
  );
}
