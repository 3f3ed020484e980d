// The window of an open game: its bars, and the panels around the page.

import * as icons from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { addBlock } from "../dialogs/adding";
import { createGame } from "../dialogs/creating";
import { finish } from "../dialogs/finishing";
import { commandGroups } from "../game/commands";
import { chooseFiles, importFiles } from "../game/files";
import {
  act,
  dropped,
  hasTyped,
  keepTyping,
  pointing,
  restorable,
  reveal,
  select,
  startTyping,
} from "../game/selection";
import { blockOf, childrenAt, textAt } from "../game/tree";
import { ImportReview } from "../importing/ImportReview";
import { viewedCard } from "../page/dragging";
import { Pages, ViewControls } from "../page/Pages";
import { ShopLegend } from "../page/ShopView";
import { WebView } from "../page/WebView";
import { lastSave, reorderedAt, restructure, saving } from "../server/edits";
import { orTell, post } from "../server/requests";
import { editable, source } from "../server/state";
import type { GameDocument, GameState } from "../server/types";
import { textCommands } from "../text/editor";
import { IconButton } from "./controls";
import { FindingItem, FindingList, FindingsButton, findingsOpen } from "./Findings";
import { Inspector } from "./Inspector";
import { Outline } from "./Outline";
import { chooseLanguage, Translation } from "./Translation";
import { YamlPane, yamlChanged, yamlOpen } from "./YamlPane";

export function stepBack(direction: "undo" | "redo"): void {
  const words = direction === "undo" && !hasTyped.value && restorable.value;
  keepTyping.current();
  if (words) {
    dropped.value = null;
    reveal(words.at);
    startTyping(words.at, words);
  } else restructure(direction);
}

export function Workbench({ state }: { state: GameState }): JSX.Element {
  const { viewed } = state;
  const isWeb = viewed.id.endsWith(".html");
  const isBroken = source.value?.game === null;
  const hasErrors = state.findings.some(({ severity }) => severity === "error");
  useEffect(() => {
    select("");
    reorderedAt.value = 0;
    lastSave.value = 0;
  }, []);
  useEffect(() => {
    // Someone who edits the files elsewhere has no other way to see why the pages stopped changing.
    if (hasErrors && (isBroken || state.mode !== "edit")) findingsOpen.value = true;
    if (isBroken && editable.value) yamlOpen.value = true;
  }, [hasErrors, isBroken]);
  useEffect(() => {
    document.title = `${state.title || "Game"} – aidcard`;
  }, [state.title]);
  const fonts = [
    "theme/base",
    "theme/title-font",
    ...childrenAt("theme/font").map(({ at }) => at),
  ].map(textAt);
  return (
    <div
      id="workbench"
      class={yamlOpen.value || state.language ? "with-yaml" : state.imported ? "with-source" : ""}
    >
      <link rel="stylesheet" href={`fonts.css?${encodeURIComponent(fonts.join())}`} />
      <TopBar state={state} />
      <Outline state={state} />
      <main>
        {editable.value && <Toolbar />}
        <Banner state={state} />
        {isWeb ? (
          <WebView
            name={viewed.id}
            version={viewed.id === "index.html" ? viewed.digest : String(state.good)}
          />
        ) : (
          <Pages key={viewed.id} viewed={viewed} />
        )}
        {findingsOpen.value && state.findings.length > 0 && (
          <section id="findings" aria-label="Findings">
            <FindingList findings={state.findings} />
          </section>
        )}
        {!findingsOpen.value && <Overflows state={state} />}
        {!isWeb && <ShopLegend />}
        <footer>
          <FindingsButton />
          {!isWeb && viewed.pages.length > 0 && <ViewControls count={viewed.pages.length} />}
        </footer>
      </main>
      {yamlOpen.value ? (
        <YamlPane />
      ) : state.language ? (
        <Translation state={state} />
      ) : state.imported ? (
        <ImportReview />
      ) : (
        <Inspector state={state} />
      )}
    </div>
  );
}

function TopBar({ state }: { state: GameState }): JSX.Element {
  const close = () => {
    keepTyping.current();
    orTell(post("close"));
  };
  const toggleYaml = () => {
    yamlOpen.value = !yamlOpen.value;
  };
  const isFitting =
    !state.viewed.current || (source.value?.game && state.viewed.save < lastSave.value);
  const status =
    saving.value || yamlChanged.value
      ? "Saving…"
      : isFitting
        ? "Fitting the page…"
        : hasTyped.value
          ? "Not saved yet"
          : state.mode === "edit"
            ? "Saved"
            : "";
  return (
    <header id="top">
      {state.mode !== "serve" && (
        <IconButton label="Close this game" icon={icons.House} run={close} />
      )}
      <h1 title={state.file}>{state.title}</h1>
      <span id="status" class="quiet">
        {status}
      </span>
      {state.mode === "edit" && (
        <>
          <IconButton
            label="Undo"
            icon={icons.Undo2}
            keys="Ctrl+Z"
            run={state.canUndo || restorable.value ? () => stepBack("undo") : undefined}
          />
          <IconButton
            label="Redo"
            icon={icons.Redo2}
            keys="Ctrl+Shift+Z"
            run={state.canRedo ? () => stepBack("redo") : undefined}
          />
          <IconButton
            label="Import files"
            words="Import"
            icon={icons.FileUp}
            run={async () => importFiles(await chooseFiles("", true))}
          />
        </>
      )}
      {state.mode !== "import" && (
        <IconButton
          label="Translate"
          words="Translate"
          icon={icons.Languages}
          pressed={Boolean(state.language)}
          run={() => chooseLanguage(state.mode === "edit")}
        />
      )}
      <IconButton
        label="YAML"
        words="YAML"
        icon={icons.Code}
        pressed={yamlOpen.value}
        run={toggleYaml}
      />
      <button type="button" class="primary" onClick={finish}>
        Finish…
      </button>
    </header>
  );
}

function Toolbar(): JSX.Element {
  const groups = [...commandGroups(), textCommands()].filter((group) => group.length);
  const cancel = () => {
    pointing.value = null;
  };
  return (
    <div id="tools" role="toolbar" aria-label="Tools">
      {pointing.value ? (
        <p class="prompt" role="status">
          {pointing.value.prompt}{" "}
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        </p>
      ) : (
        <>
          <div class="group">
            <IconButton
              label="Add a block"
              words="Block"
              icon={icons.SquarePlus}
              run={source.value?.game ? () => addBlock() : undefined}
            />
          </div>
          {groups.map((group) => (
            <div key={group[0]?.label} class="group">
              {group.map((command) => (
                <IconButton key={command.label} {...command} keepsFocus />
              ))}
            </div>
          ))}
          {!groups.length && <p class="quiet">Click any word on the page, and type.</p>}
        </>
      )}
    </div>
  );
}

/** Say at once that the card on view is too full, since its extra pages may be out of sight. */
function Overflows({ state }: { state: GameState }): JSX.Element | null {
  const card = viewedCard()?.at ?? "";
  const found = state.findings.filter(({ face }) => face !== null && blockOf(face) === card);
  if (!found.length || !editable.value) return null;
  return (
    <ul id="overflows" class="banner error" aria-label="This card is too full" aria-live="polite">
      {found.map((finding) => (
        <FindingItem
          key={finding.message}
          finding={{ ...finding, hint: finding.fixes.length ? "" : finding.hint }}
        >
          {state.canUndo && (
            <button type="button" onClick={() => stepBack("undo")}>
              Undo the last change
            </button>
          )}
        </FindingItem>
      ))}
    </ul>
  );
}

function Banner({ state }: { state: GameState }): JSX.Element | null {
  const copy = () => createGame(null, state.title);
  if (state.imported) {
    const { canAdd } = state.imported;
    return (
      <div class="banner">
        <p>
          <b>This is what aidcard understood.</b> Nothing is kept yet.
        </p>
        {canAdd && (
          <button type="button" class="primary" onClick={() => orTell(post("add-import"))}>
            Add it to my game
          </button>
        )}
        <button type="button" class={canAdd ? "" : "primary"} onClick={copy}>
          Keep it as a new game
        </button>
        <button type="button" onClick={() => orTell(post("close"))}>
          Discard
        </button>
      </div>
    );
  }
  if (state.mode === "example") {
    return (
      <div class="banner">
        <p>This is an example. To change it, make a copy.</p>
        <button type="button" class="primary" onClick={copy}>
          Make a copy
        </button>
      </div>
    );
  }
  const isDefault = ({ id, kind }: GameDocument) => kind === "card" && id === state.viewed.id;
  if (editable.value && source.value?.game && !viewedCard() && state.documents.some(isDefault)) {
    const drop = () => act({ do: "SetValue", at: "default-card", value: "false" });
    return childrenAt("books").length ? (
      <div class="banner">
        <p>The game has no cards of its own, so aidcard makes this one from all its blocks.</p>
        <button type="button" onClick={drop}>
          Do not make it
        </button>
      </div>
    ) : null;
  }
  const isOld =
    state.good > 0 &&
    (state.good < state.checked || state.viewed.outdated) &&
    state.findings[0]?.severity === "error";
  const isStuck = isOld && (!editable.value || source.value?.game === null);
  return isStuck ? (
    <div class="banner error" id="notice">
      <p>The game has an error, so this is the last good version.</p>
    </div>
  ) : null;
}
