// The panel beside a translated page: each source text, with a box for its translation.

import { signal } from "@preact/signals";
import { Download, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask, submitting } from "../dialogs/Dialog";
import { chooseFiles } from "../game/files";
import { keepTyping, reveal, selected } from "../game/selection";
import { inTurn, saving } from "../server/edits";
import { get, orTell, post, Refusal, tell } from "../server/requests";
import type { GameState, WordChanges } from "../server/types";
import { Changes, Message } from "./controls";

interface Language {
  code: string;
  name: string;
}

interface Text {
  text: string;
  context: string;
  translation: string;
  state: "current" | "stale" | "missing" | "differs";
  problem: string;
  change: WordChanges;
  addresses: string[];
  place: string;
  notes: string[];
}

interface Texts {
  name: string;
  texts: Text[];
}

// A long rulebook has thousands of texts.
const PAGE_SIZE = 40;
const translation = signal<Texts | null>(null);
const keyOf = ({ context, text }: Text) => `${context}\n${text}`;
const needsWork = ({ state, problem }: Text) => state !== "current" || Boolean(problem);

export async function chooseLanguage(canStart: boolean): Promise<void> {
  keepTyping.current();
  const known = await orTell(get<Record<"started" | "others", Language[]>>("languages"));
  if (!known) return;
  await ask<true>("Translate", ({ answer }) => {
    const choose = async (code: string) => {
      if (await orTell(post("language", { code }))) answer(true);
    };
    const buttons = (languages: Language[]) => (
      <p class="languages">
        {languages.map(({ code, name }) => (
          <button key={code} type="button" onClick={() => choose(code)}>
            {name}
          </button>
        ))}
      </p>
    );
    return (
      <form onSubmit={submitting(({ code }) => choose(code ?? ""))}>
        {known.started.length > 0 && <h3>This game is in</h3>}
        {buttons(known.started)}
        {!canStart && !known.started.length && <p>This game has no translation.</p>}
        {canStart && (
          <>
            <h3>Start a translation</h3>
            {buttons(known.others)}
            <label class="field">
              Or the code of another language, such as sv or pt-PT
              <input name="code" required />
            </label>
            <footer>
              <button type="submit">Start</button>
            </footer>
          </>
        )}
      </form>
    );
  });
}

export function Translation({ state }: { state: GameState }): JSX.Element {
  const [toDo, setToDo] = useState<Set<string> | null>(null);
  const [search, setSearch] = useState("");
  const [first, setFirst] = useState(0);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    inTurn(() => get<Texts>("translation")).then(
      (texts) => {
        translation.value = texts;
      },
      // The findings say what is wrong with the file.
      () => null,
    );
  }, [state.language, state.checked]);
  useEffect(
    () => () => {
      translation.value = null;
    },
    [],
  );
  const all = translation.value?.texts ?? [];
  const wanted = search.toLowerCase();
  // A text stays in the list once it is done, so that the list does not move under the cursor.
  const texts = all.filter(
    (text) =>
      (!toDo || toDo.has(keyOf(text))) &&
      `${text.text} ${text.translation}`.toLowerCase().includes(wanted),
  );
  const at = selected.value;
  useEffect(() => {
    const n = all.findIndex(({ addresses }) => addresses.includes(at));
    if (n < 0 || panel.current?.contains(document.activeElement)) return;
    setToDo(null);
    setSearch("");
    setFirst(n - (n % PAGE_SIZE));
    setTimeout(() => panel.current?.querySelectorAll("textarea")[n % PAGE_SIZE]?.focus());
  }, [at]);
  const show = (keys: Set<string> | null, words = search) => {
    setToDo(keys);
    setSearch(words);
    setFirst(0);
  };
  const turn = (by: number) => {
    setFirst(first + by * PAGE_SIZE);
    panel.current?.querySelector("ul")?.scrollTo(0, 0);
  };
  const done = all.filter((text) => text.state === "current").length;
  const open = all.filter(needsWork);
  return (
    <aside id="translation" aria-label="Translation" ref={panel}>
      <header>
        <div class="row">
          <h2>{translation.value?.name}</h2>
          <meter value={done} max={all.length || 1} aria-label="Translated" />
          <span role="status">
            {done} of {all.length}
          </span>
          <button type="button" onClick={() => orTell(post("language", { code: "" }))}>
            Back to the game
          </button>
        </div>
        <div class="row">
          <button type="button" aria-pressed={!toDo} onClick={() => show(null)}>
            All
          </button>
          <button
            type="button"
            aria-pressed={Boolean(toDo)}
            onClick={() => show(new Set(open.map(keyOf)))}
          >
            To do ({open.length})
          </button>
          <input
            type="search"
            aria-label="Find a text"
            placeholder="Find a text"
            value={search}
            onInput={(event) => show(toDo, event.currentTarget.value)}
          />
        </div>
      </header>
      <ul>
        {texts.slice(first, first + PAGE_SIZE).map((text) => (
          <Row key={keyOf(text)} text={text} state={state} />
        ))}
        {texts.length > PAGE_SIZE && (
          <li class="row">
            <button type="button" disabled={!first} onClick={() => turn(-1)}>
              Earlier texts
            </button>
            <button
              type="button"
              disabled={first + PAGE_SIZE >= texts.length}
              onClick={() => turn(1)}
            >
              Later texts
            </button>
          </li>
        )}
      </ul>
      <footer class="row">
        <a class="button" href="spreadsheet" download>
          <Download size={16} /> Download a spreadsheet
        </a>
        {state.mode === "edit" && (
          <button type="button" onClick={takeSpreadsheet}>
            <Upload size={16} /> Take a spreadsheet back
          </button>
        )}
      </footer>
    </aside>
  );
}

async function takeSpreadsheet(): Promise<void> {
  const [file] = await chooseFiles(".xlsx", false);
  const taken = file && (await orTell(post<{ count: number }>("spreadsheet", file)));
  if (taken) tell({ message: `translations taken from the spreadsheet: ${taken.count}`, hint: "" });
}

async function save(text: Text, words: string): Promise<void> {
  const { context, translation: was } = text;
  saving.value++;
  try {
    const data = { text: text.text, context, translation: words, was };
    translation.value = await inTurn(() => post<Texts>("translation", data));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const unsaved = { text: words, retry: () => save(text, words) };
    tell({ message: error.message, hint: error.hint, unsaved });
  } finally {
    saving.value--;
  }
}

function Row({ text, state }: { text: Text; state: GameState }): JSX.Element {
  // What has been typed and not yet saved. A newer list from the server must not replace it.
  const [typed, setTyped] = useState<string | null>(null);
  const keep = async () => {
    if (typed !== null && typed.trim() !== text.translation) await save(text, typed);
    setTyped((now) => (now === typed ? null : now));
  };
  useEffect(() => {
    if (typed === null) return;
    addEventListener("pagehide", keep);
    return () => removeEventListener("pagehide", keep);
  });
  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLTextAreaElement>) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || text.text.includes("\n"))
      return;
    event.preventDefault();
    const box = event.currentTarget;
    const next = box.closest("li")?.nextElementSibling?.querySelector("textarea");
    if (next) next.focus();
    else box.blur();
  };
  return (
    <li class={text.problem && text.state === "current" ? "stale" : text.state}>
      <small>{text.place}</small>
      <p class="source">{text.change.length ? <Changes parts={text.change} /> : text.text}</p>
      <textarea
        aria-label={`Translation of ${text.text}`}
        lang={state.language}
        rows={Math.ceil(text.text.length / 55) + text.text.split("\n").length - 1}
        readOnly={state.mode !== "edit"}
        value={typed ?? text.translation}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onFocus={() => text.addresses.includes(selected.value) || reveal(text.addresses[0] ?? "")}
        onBlur={keep}
        onKeyDown={onKeyDown}
      />
      {text.state === "stale" && (
        <p class="row problem">
          {text.change.length ? "The source has changed." : "This is marked as needing work."}
          <button
            type="button"
            disabled={state.mode !== "edit"}
            onClick={() => save(text, typed ?? text.translation)}
          >
            Still right
          </button>
        </p>
      )}
      {text.problem && (
        <p class="problem">
          <Message text={text.problem} names="none" />
        </p>
      )}
      {text.notes.map((note) => (
        <small key={note}>{note}</small>
      ))}
    </li>
  );
}
