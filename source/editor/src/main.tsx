// The editor's page. `docs/developers/architecture.md` describes its folders.

import { type JSX, render } from "preact";
import { Dialogs, dialogs } from "./dialogs/Dialog";
import { importFiles, isPicture } from "./game/files";
import { Notices } from "./panels/Notices";
import { Start } from "./panels/Start";
import { stepBack, Workbench } from "./panels/Workbench";
import { yamlChanged } from "./panels/YamlPane";
import { saving } from "./server/edits";
import { notices, tell } from "./server/requests";
import { follow, offline, state } from "./server/state";
import "./styles/base.css";
import "./styles/window.css";
import "./styles/page.css";
import "./styles/forms.css";
import "./styles/related.css";
import "./styles/importing.css";

function App(): JSX.Element {
  const now = state.value;
  return (
    <>
      {offline.value && (
        <p id="offline" role="alert">
          aidcard has stopped. Every saved change is in your game's folder. Start aidcard again to
          go on.
        </p>
      )}
      {now?.mode === "start" ? (
        <Start />
      ) : (
        now && <Workbench key={`${now.file} ${now.mode}`} state={now} />
      )}
      <Dialogs />
      {!dialogs.value.length && <Notices />}
    </>
  );
}

addEventListener("keydown", (event) => {
  // A text that is being typed has its own undo.
  const isTyping = (event.target as Element).closest("input, textarea, .cm-editor, dialog");
  const key = event.key.toLowerCase();
  if (
    isTyping ||
    state.value?.mode !== "edit" ||
    !(event.ctrlKey || event.metaKey) ||
    !"zy".includes(key)
  )
    return;
  event.preventDefault();
  stepBack(key === "z" && !event.shiftKey ? "undo" : "redo");
});

// Without this, a browser leaves the editor to show a file that is dropped on it.
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  if (state.value?.mode === "serve") return;
  if (files.length && files.every(isPicture))
    tell({ message: "a picture cannot go here", hint: "drop it on the page" });
  else importFiles(files);
});

addEventListener("beforeunload", (event) => {
  // The request that is on its way still arrives, but those that wait behind it would not.
  const isUnsaved =
    saving.value > 1 || yamlChanged.value || notices.value.some((notice) => notice.unsaved);
  if (isUnsaved) event.preventDefault();
});

render(<App />, document.body);
follow();
