import { useState } from "preact/hooks";
import { get, orTell, post } from "../server/requests";
import { ask, submitting } from "./Dialog";
import { pickFolder } from "./folders";

export interface Start {
  folder: string;
  recent: string[];
  examples: string[];
}

/** Make a game from a template or an example; or, with null, from the game that is on view. */
export async function createGame(start: string | null, usualTitle: string): Promise<void> {
  const usual = await orTell(get<Start>("start"));
  if (!usual) return;
  await ask<true>("New game", ({ answer }) => {
    const [folder, setFolder] = useState(usual.folder);
    const create = async ({ title }: Record<string, string>) => {
      if (await orTell(post("create", { start, title, folder }))) answer(true);
    };
    const choose = async () => setFolder((await pickFolder(folder, false)) ?? folder);
    return (
      <form onSubmit={submitting(create)}>
        <label class="field">
          Title
          <input name="title" defaultValue={usualTitle} required data-first />
        </label>
        <p class="quiet">
          It gets a folder of its own in <b>{folder}</b>.{" "}
          <button type="button" class="plain" onClick={choose}>
            Change
          </button>
        </p>
        <footer>
          <button type="submit" class="primary">
            Create
          </button>
        </footer>
      </form>
    );
  });
}
