import { format, source } from "../server/state";
import { ask, submitting } from "./Dialog";

/** Return a colour's name or hex digits as CSS, if it is one. */
export function colourOf(typed: string): string | undefined {
  if (/^#([\da-f]{3}){1,2}$/i.test(typed)) return typed;
  const own = new Map(Object.entries(source.value?.game?.colours ?? {}));
  const name = typed.replace(/^(pale|light)-/, "");
  if (own.has(name)) {
    return name === typed ? own.get(name) : `color-mix(in srgb, ${own.get(name)} 25%, white)`;
  }
  const known = name === typed ? format.value?.colours : format.value?.paleColours;
  return new Map(Object.entries(known ?? {})).get(name);
}

/** Ask for a colour. The answer is "" for none. `named` also offers the game's own names. */
export function pickColour(named = true): Promise<string | null> {
  const usual = Object.keys(format.value?.colours ?? {});
  const rows = {
    "This game's colours": named ? Object.keys(source.value?.game?.colours ?? {}) : [],
    Strong: usual,
    Pale: usual.filter((name) => !["black", "white"].includes(name)).map((name) => `pale-${name}`),
  };
  return ask<string>("Choose a colour", ({ answer }) => (
    <form onSubmit={submitting(({ other }) => answer(other ?? null))}>
      {Object.entries(rows)
        .filter(([, names]) => names.length)
        .map(([heading, names]) => (
          <fieldset key={heading} class="swatches">
            <legend>{heading}</legend>
            {names.map((name) => (
              <button
                key={name}
                type="button"
                class="swatch"
                title={name}
                aria-label={name}
                style={{ background: colourOf(name) }}
                onClick={() => answer(name)}
              />
            ))}
          </fieldset>
        ))}
      <footer>
        <button type="button" onClick={() => answer("")}>
          No colour
        </button>
        <label class="inline">
          Another <input type="color" name="other" defaultValue="#2563a8" />
        </label>
        <button type="submit">Use it</button>
      </footer>
    </form>
  ));
}
