// What the checks found, with buttons that fix it.

import { signal } from "@preact/signals";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { act, reveal } from "../game/selection";
import { blockOf, nodeAt } from "../game/tree";
import { titleOf } from "../game/words";
import { restructure } from "../server/edits";
import { editable, game, source } from "../server/state";
import type { Finding, Fix } from "../server/types";
import { Message, withTitles } from "./controls";
import { showLine } from "./YamlPane";

export const findingsOpen = signal(false);

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };
// A problem with a file's own text is corrected in the YAML pane.
const OF_THE_TEXT = ["syntax", "encoding", "unknown-key", "duplicate-key", "cut-text"];
const OF_NAMES = ["duplicate-id", "unknown-link", "unknown-code"];

function applyFix(finding: Finding, fix: Fix): void {
  if ("action" in fix) return void act(fix.action);
  const file = source.value?.files.find(({ name }) => name === finding.file);
  const lines = file?.text.split("\n");
  if (!file || lines?.[finding.line - 1]?.trimEnd() !== fix.was.trimEnd()) return;
  const text = lines.with(finding.line - 1, fix.line).join("\n");
  restructure("file", () => ({ path: file.path, text, was: file.text }));
}

export function FindingItem({
  finding,
  children,
}: {
  finding: Finding;
  children?: ComponentChildren;
}): JSX.Element {
  const { at, severity, message, hint, file, line, code } = finding;
  const [Icon, block] = [ICONS[severity], at ? nodeAt(blockOf(at)) : undefined];
  const byLine = !editable.value || !block || OF_THE_TEXT.includes(code);
  const isAsTyped = OF_THE_TEXT.includes(code) || OF_NAMES.includes(code);
  const go = () => {
    if (at !== null) reveal(at);
    if (byLine) showLine(file, line);
  };
  return (
    <li class={`finding ${severity}`}>
      <Icon size={17} aria-label={severity} />
      <div>
        <p>
          <b>
            <Message text={message} names={isAsTyped ? "none" : "ids"} />
          </b>{" "}
          {hint && (
            <span class="hint">
              <Message text={hint} names={OF_THE_TEXT.includes(code) ? "none" : "keys"} />
            </span>
          )}
        </p>
        <div class="fixes">
          <button type="button" class="plain" onClick={go}>
            {byLine ? `${file}:${line}` : `Show in ${titleOf(block)}`}
          </button>
          {editable.value &&
            finding.fixes.map((fix) => (
              <button key={fix.label} type="button" onClick={() => applyFix(finding, fix)}>
                {withTitles(fix.label)}
              </button>
            ))}
          {editable.value && code === "typed-number" && (
            <button type="button" onClick={() => restructure("link-numbers")}>
              Turn all rule numbers into links
            </button>
          )}
          {children}
        </div>
      </div>
    </li>
  );
}

export function FindingList({ findings }: { findings: Finding[] }): JSX.Element {
  return (
    <ul class="findings">
      {findings.map((finding) => (
        <FindingItem
          key={`${finding.file} ${finding.line} ${finding.column} ${finding.message}`}
          finding={finding}
        />
      ))}
    </ul>
  );
}

export function FindingsButton(): JSX.Element {
  const findings = game.value?.findings ?? [];
  const counts = (["error", "warning", "note"] as const)
    .map((kind) => ({ kind, count: findings.filter(({ severity }) => severity === kind).length }))
    .filter(({ count }) => count);
  const worst = counts[0]?.kind;
  const Icon = worst ? ICONS[worst] : CircleCheck;
  const toggle = () => {
    findingsOpen.value = !findingsOpen.value;
  };
  return (
    <button
      type="button"
      id="summary"
      class={`icon ${worst ?? "fine"}`}
      aria-expanded={findingsOpen.value}
      onClick={toggle}
    >
      <Icon size={17} aria-hidden />
      {counts.map(({ kind, count }) => `${count} ${kind}${count > 1 ? "s" : ""}`).join(", ") ||
        "No mistakes found"}
    </button>
  );
}
