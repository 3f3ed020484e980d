// A form that has the server make files, its fields, and the files to download.

import { Download, Printer } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Message } from "../panels/controls";
import { orTell, post } from "../server/requests";
import { game } from "../server/state";
import type { Made } from "../server/types";
import { submitting } from "./Dialog";

export type Fields = Record<string, string>;
/** The words for each value. "" is chosen at first, if it is there. */
export type Options = Record<string, string>;

export function Job(props: {
  button: string;
  job: (fields: Fields) => object;
  children?: ComponentChildren;
}): JSX.Element {
  const [made, setMade] = useState<Made | "working" | null>(null);
  const run = async (fields: Fields) => {
    setMade("working");
    const job = { ...props.job(fields), language: game.value?.language || null };
    setMade(await orTell(post<Made>("make", { job })));
  };
  return (
    <form onSubmit={submitting(run)}>
      {props.children}
      <button type="submit" class="primary" disabled={made === "working"}>
        {props.button}
      </button>
      <div role="status">
        {made === "working" ? <p class="working">Working…</p> : made && <Results made={made} />}
      </div>
    </form>
  );
}

function Results({ made }: { made: Made }): JSX.Element {
  return (
    <div class="results">
      {made.errors.map((error) => (
        <p key={error} class="error">
          <Message text={error} />
        </p>
      ))}
      {made.warnings.map((warning) => (
        <p key={warning} class="warning">
          <Message text={warning} />
        </p>
      ))}
      {made.files.map(({ name, size }) => {
        const href = `download/${made.key}/${encodeURIComponent(name)}`;
        return (
          <p key={name} class="row">
            <b>{name}</b>
            <small>{Math.ceil(size / 1000).toLocaleString("en")} kB</small>
            {name.endsWith(".pdf") && (
              <a class="button" href={href} target="_blank" rel="noopener">
                <Printer size={16} /> Open to print
              </a>
            )}
            <a class="button" href={href} download={name}>
              <Download size={16} /> Download
            </a>
          </p>
        );
      })}
      {made.remarks.map((remark) => (
        <p key={remark} class="remark">
          <Message text={remark} />
        </p>
      ))}
    </div>
  );
}

export function Choice({
  label,
  name,
  options,
}: {
  label: string;
  name: string;
  options: Options;
}): JSX.Element {
  return (
    <label class="field">
      {label}
      <select name={name}>
        {Object.entries(options).map(([value, words]) => (
          <option key={value} value={value} selected={!value || undefined}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Tick({ label, name }: { label: string; name: string }): JSX.Element {
  return (
    <label class="inline">
      <input type="checkbox" name={name} /> {label}
    </label>
  );
}

export const PAPERS: Options = { "": "As in the game", letter: "Letter", a4: "A4" };
