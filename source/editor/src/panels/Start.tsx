// The start screen: make a game, or open one.

import * as icons from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Start as Choices, createGame } from "../dialogs/creating";
import { nameOf, pickFolder } from "../dialogs/folders";
import { chooseFiles, importFiles } from "../game/files";
import { sentence } from "../game/words";
import { get, orTell, post } from "../server/requests";
import { offline } from "../server/state";

const TEMPLATES: [start: string, name: string, about: string, icon: icons.LucideIcon][] = [
  ["game", "Player aid", "A sequence, tables and a track to change", icons.LayoutDashboard],
  ["blank", "Blank card", "Start with nothing", icons.RectangleVertical],
  ["rulebook", "Rulebook", "Numbered rules, with an index", icons.BookOpen],
];

const open = (path: string) => orTell(post("open", { path }));

export function Start(): JSX.Element {
  const [choices, setChoices] = useState<Choices | null>(null);
  useEffect(() => void get<Choices>("start").then(setChoices, () => null), []);
  const browse = async () => {
    const path = await pickFolder(choices?.folder ?? "", true);
    if (path) open(path);
  };
  const quit = async () => {
    if (await orTell(post("quit"))) offline.value = true;
  };
  return (
    <main id="start">
      <header>
        <h1>aidcard</h1>
        <p>Player aids and rulebooks for board games, fitted and checked as you type.</p>
        <button type="button" class="plain" onClick={quit}>
          Quit
        </button>
      </header>
      <h2>Make a new game</h2>
      <div class="tiles">
        {TEMPLATES.map(([start, name, about, Icon]) => (
          <button
            key={start}
            type="button"
            class="tile"
            onClick={() => createGame(start, "My Game")}
          >
            <Icon size={30} aria-hidden />
            <b>{name}</b>
            <small>{about}</small>
          </button>
        ))}
        <button
          type="button"
          class="tile drop"
          onClick={async () => importFiles(await chooseFiles("", true))}
        >
          <icons.FileUp size={30} aria-hidden />
          <b>Import files</b>
          <small>Word, Excel, CSV, Markdown or HTML. You can drop them here.</small>
        </button>
      </div>
      <div class="halves">
        <section>
          <h2>Open a game</h2>
          <ul class="choices">
            {choices?.recent.map((path) => {
              const folder = path.replace(/[\\/]game\.ya?ml$/, "");
              return (
                <li key={path}>
                  <button type="button" onClick={() => open(path)}>
                    <span>{nameOf(folder)}</span>
                    <small>{folder}</small>
                  </button>
                </li>
              );
            })}
            <li>
              <button type="button" onClick={browse}>
                <span>
                  <icons.FolderOpen size={16} aria-hidden /> Open a folder…
                </span>
              </button>
            </li>
          </ul>
        </section>
        <section>
          <h2>Look at an example, and copy it</h2>
          <ul class="choices">
            {choices?.examples.map((name) => (
              <li key={name}>
                <button type="button" onClick={() => open(name)}>
                  {name.split("-").map(sentence).join(" ")}
                </button>
              </li>
            ))}
          </ul>
        </section>
      </div>
    </main>
  );
}
