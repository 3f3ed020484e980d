import { useEffect, useState } from "preact/hooks";
import { get, orTell } from "../server/requests";
import { ask, submitting } from "./Dialog";

interface Icon {
  name: string;
  svg: string;
}

/** Ask for one of aidcard's icons or dice, and return its name, such as `icon:castle`. */
export function pickIcon(): Promise<string | null> {
  return ask<string>("Choose an icon", ({ answer }) => {
    const [words, setWords] = useState("");
    const [icons, setIcons] = useState<Icon[]>([]);
    useEffect(() => {
      const request = new AbortController();
      get<Icon[]>("icons", { words }, request.signal).then(setIcons, () => null);
      return () => request.abort();
    }, [words]);
    // The list on screen may still be that of the letters before.
    const takeFirst = async () => {
      const [first] = (await orTell(get<Icon[]>("icons", { words }))) ?? [];
      if (first) answer(`icon:${first.name}`);
    };
    return (
      <form onSubmit={submitting(takeFirst)}>
        <input
          type="search"
          aria-label="Search"
          placeholder="Search 4,000 icons, in English"
          data-first
          onInput={(event) => setWords(event.currentTarget.value)}
        />
        <div class="icons">
          {icons.map(({ name, svg }) => (
            <button key={name} type="button" title={name} onClick={() => answer(`icon:${name}`)}>
              <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={name} />
            </button>
          ))}
          {!icons.length && words && <p class="quiet">No icon has those words in its name.</p>}
        </div>
        <footer class="dice">
          Or a die:
          {[..."⚀⚁⚂⚃⚄⚅"].map((face, n) => (
            <button
              key={face}
              type="button"
              aria-label={`Die showing ${n + 1}`}
              onClick={() => answer(`d6:${n + 1}`)}
            >
              {face}
            </button>
          ))}
        </footer>
      </form>
    );
  });
}

/** Ask for a picture's size and place, given its settings, and return them in braces. */
export function adjustPicture(settings: string): Promise<string | null> {
  const SIZE = /(height|width)\s*=\s*([^\s}]+)/;
  const [, measure = "height", length = ""] = settings.match(SIZE) ?? [];
  const rest = settings
    .replace(SIZE, "")
    .replace(/[{}]|\b(left|right)\b/g, "")
    .trim();
  return ask<string>("Size of the picture", ({ answer }) => {
    const use = ({ size = "", side }: Record<string, string>) => {
      const typed = size.replaceAll(" ", "").replace(/^[\d.,]+$/, "$&mm");
      const all = [side, typed && `${measure}=${typed}`, rest].filter(Boolean).join(" ");
      answer(all && `{${all}}`);
    };
    return (
      <form onSubmit={submitting(use)}>
        <label class="field">
          {measure === "height" ? "Printed height" : "Printed width"}
          <input
            name="size"
            defaultValue={length}
            placeholder="As tall as the line"
            pattern="[\d.,]+ ?(mm|cm|in|pt|em)?"
            title="Such as 16 mm or 0.5 in"
            data-first
          />
        </label>
        <label class="field">
          Place
          <select name="side" value={settings.match(/\b(left|right)\b/)?.[0] ?? ""}>
            <option value="">In the line</option>
            <option value="left">Left of the text</option>
            <option value="right">Right of the text</option>
          </select>
        </label>
        <footer>
          <button type="submit" class="primary">
            OK
          </button>
        </footer>
      </form>
    );
  });
}
