// The panel beside an import's result: its report, its source, and the ways to correct a guess.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Message } from "../panels/controls";
import { get, orTell } from "../server/requests";
import {
  choiceName,
  correct,
  correcting,
  type ImportRecord,
  partOf,
  pick,
  pickedId,
  placeName,
  type Review,
  review,
} from "./records";
import { SourceView } from "./SourceView";

const QUESTIONS: Record<string, string> = {
  die: "Its die",
  header: "Its header",
  picture: "Show it as",
  document: "The file is a",
};
const OPEN_AT_FIRST = ["lost", "check", "die", "header"];

export function ImportReview(): JSX.Element {
  useEffect(() => {
    orTell(get<Review>("import-review")).then((found) => {
      if (found?.key !== review.value?.key) pickedId.value = "";
      review.value = found;
    });
  }, []);
  const now = review.value;
  const picked = now?.records.find(({ id }) => id === pickedId.value);
  const part = now && picked && partOf(picked, now.records);
  const about = (now?.records ?? []).filter((record) =>
    part
      ? record.alternatives.length &&
        (record === part ||
          record === picked ||
          (record.kind in QUESTIONS && now && partOf(record, now.records) === part))
      : record.kind === "document" && record.chosen,
  );
  return (
    <aside id="import-review" aria-label="The imported files" aria-busy={correcting.value}>
      {now && (
        <>
          <Report review={now} />
          <SourceView review={now} picked={part || undefined} />
          <div id="import-choices" aria-live="polite">
            {about.map((record) => (
              <Choices key={record.id} record={record} />
            ))}
            <p class="quiet">
              {correcting.value
                ? "Importing again…"
                : "Click a part of the source to see what it became, and to correct it."}
            </p>
          </div>
        </>
      )}
    </aside>
  );
}

function Report({ review }: { review: Review }): JSX.Element {
  const byId = new Map(review.records.map((record) => [record.id, record]));
  return (
    <div id="import-report">
      <p>
        <b>{review.summary}</b>
      </p>
      {review.groups.map(({ title, ids }) => {
        const records = ids.flatMap((id) => byId.get(id) ?? []);
        return (
          <details key={title} open={OPEN_AT_FIRST.includes(records[0]?.kind ?? "")}>
            <summary>
              {title} <small>{records.length}</small>
            </summary>
            {records.map((record) => (
              <button
                key={record.id}
                type="button"
                aria-current={record.id === pickedId.value}
                onClick={() => pick(record)}
              >
                <small>{placeName(record)}</small>
                <span>
                  <Message text={record.message} />
                </span>
              </button>
            ))}
          </details>
        );
      })}
    </div>
  );
}

function Choices({ record }: { record: ImportRecord }): JSX.Element {
  const question = QUESTIONS[record.kind] ?? "This is";
  const choices = [record.chosen, ...record.alternatives].sort((a, b) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  return (
    <fieldset disabled={correcting.value}>
      <legend>{record.kind === "document" ? `${record.file} is a` : question}</legend>
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === record.chosen}
          onClick={() => choice !== record.chosen && correct(record, choice)}
        >
          {choiceName(choice)}
        </button>
      ))}
    </fieldset>
  );
}
