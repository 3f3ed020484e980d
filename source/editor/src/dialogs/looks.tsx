// Chooses fonts by sight.

import { chooseFiles, FONTS, upload } from "../game/files";
import { orTell, post } from "../server/requests";
import { format } from "../server/state";
import { ask } from "./Dialog";

const loaded = new Set<string>();

/** Return the CSS family of one of aidcard's fonts, which is loaded when it is first wanted. */
export function sampleFont(name: string): string {
  if (!loaded.has(name)) {
    document.fonts.add(
      new FontFace(`sample-${name}`, `url(app/fonts/${format.value?.fonts[name]})`),
    );
    loaded.add(name);
  }
  return `sample-${name}`;
}

/** Ask for a font, copy it into the game, and return its files. A title needs only the boldest. */
export async function pickFont(forTitles: boolean): Promise<string[] | null> {
  const fonts = Object.entries(format.value?.fonts ?? {});
  const offered = fonts.filter(([name, file]) => forTitles || !/Bold|Lilita/.test(name + file));
  const name = await ask<string>("Choose a font", ({ answer }) => (
    <>
      <ul class="choices">
        {offered.map(([name]) => (
          <li key={name}>
            <button type="button" onClick={() => answer(name)}>
              <span class="sample" style={{ fontFamily: sampleFont(name) }}>
                Sequence of Play 2d6
              </span>
              <small>{name.replace(/(?<=[a-z])(?=[A-Z])|(?<=X)(?=T)/g, " ")}</small>
            </button>
          </li>
        ))}
      </ul>
      <footer>
        <button type="button" onClick={() => answer("")}>
          Use font files of my own…
        </button>
      </footer>
    </>
  ));
  if (name === null) return null;
  const names: string[] = [];
  if (name)
    names.push(...((await orTell(post<{ names: string[] }>("copy-font", { name })))?.names ?? []));
  for (const file of name ? [] : await chooseFiles(FONTS, !forTitles)) {
    names.push((await upload(file, "theme")) ?? "");
  }
  const files = names.filter(Boolean);
  const bold = files.filter((file) => /Bold\.\w+$/.test(file));
  return files.length ? (forTitles && bold.length ? bold : files) : null;
}
