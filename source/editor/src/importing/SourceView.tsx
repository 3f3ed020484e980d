// The imported files: a PDF as its pages, and any other file as the parts that were read from it.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { choiceName, type ImportRecord, pick, type Review, type SourceFile } from "./records";

interface Props {
  review: Review;
  picked: ImportRecord | undefined;
}

export function SourceView({ review, picked }: Props): JSX.Element {
  const view = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const target = picked?.page && !picked.box ? `[data-page="${picked.page}"]` : ".picked";
    view.current?.querySelector(target)?.scrollIntoView({ block: "nearest" });
  }, [picked?.id]);
  return (
    <div id="import-source" ref={view}>
      {review.files.map((file) => (
        <section key={file.name} aria-label={file.name}>
          <h3>{file.name}</h3>
          {file.pages.length ? (
            <PdfPages file={file} review={review} picked={picked} />
          ) : (
            <Parts file={file} review={review} picked={picked} />
          )}
        </section>
      ))}
    </div>
  );
}

function classes(record: ImportRecord, picked: ImportRecord | undefined): string {
  const role = record.kind === "lost" ? "lost" : record.chosen.replace(/-\d$/, "");
  return `is-${role} ${record === picked ? "picked" : ""}`;
}

function label({ chosen, subject, message }: ImportRecord): string {
  return chosen ? `${choiceName(chosen)}: ${subject.slice(0, 60)}` : message;
}

function PdfPages({ file, review, picked }: Props & { file: SourceFile }): JSX.Element {
  const boxed = review.records.filter(
    (record) =>
      record.file === file.name &&
      (record === picked ||
        record.kind === "lost" ||
        (record.chosen &&
          !["die", "header"].includes(record.kind) &&
          !(record.kind === "picture" && record.chosen === "table"))),
  );
  return (
    <>
      {file.pages.map(([width, height], n) => (
        <div key={n} class="source-page" data-page={n + 1} style={{ aspectRatio: width / height }}>
          <img
            src={`import-page/${encodeURIComponent(file.name)}/${n + 1}?${review.key}`}
            alt={`Page ${n + 1}`}
            loading="lazy"
          />
          {boxed.map(
            (record) =>
              record.page === n + 1 &&
              record.box && (
                <button
                  key={record.id}
                  type="button"
                  class={classes(record, picked)}
                  title={label(record)}
                  aria-label={label(record)}
                  style={{
                    left: `${(100 * record.box[0]) / width}%`,
                    top: `${(100 * record.box[1]) / height}%`,
                    right: `${100 - (100 * record.box[2]) / width}%`,
                    bottom: `${100 - (100 * record.box[3]) / height}%`,
                    // A small box must not be hidden by a large one around it.
                    zIndex: Math.round(height - record.box[3] + record.box[1]),
                  }}
                  onClick={() => pick(record)}
                />
              ),
          )}
        </div>
      ))}
    </>
  );
}

function Parts({ file, review, picked }: Props & { file: SourceFile }): JSX.Element {
  // The sheets of a workbook have names such as `book.xlsx[Terrain]`.
  const parts = review.records.filter(
    (record) => record.kind === "role" && record.file.replace(/\[.*/, "") === file.name,
  );
  return (
    <div class="source-parts">
      {parts.map((record) => (
        <button
          key={record.id}
          type="button"
          class={classes(record, picked)}
          onClick={() => pick(record)}
        >
          <small>{choiceName(record.chosen)}</small>
          {record.subject.includes("\n") ? <Cells text={record.subject} /> : record.subject}
        </button>
      ))}
      {!parts.length && <p class="quiet">A chart has no parts to correct.</p>}
    </div>
  );
}

function Cells({ text }: { text: string }): JSX.Element {
  return (
    <span class="source-table">
      {text.split("\n").map((row, r) => (
        <span key={r}>
          {row.split(" | ").map((cell, c) => (
            <span key={c}>{cell}</span>
          ))}
        </span>
      ))}
    </span>
  );
}
