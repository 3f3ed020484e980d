// Modal dialogs. `ask` opens one, and returns its answer, or null if it is closed.

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren, FunctionComponent, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../panels/controls";
import { Notices } from "../panels/Notices";

export interface Asking<T> {
  answer: (value: T | null) => void;
}

interface Open {
  key: number;
  title: string;
  content: ComponentChildren;
  close: () => void;
  element?: HTMLDialogElement;
}

export const dialogs = signal<Open[]>([]);
let count = 0;

export function ask<T>(title: string, Content: FunctionComponent<Asking<T>>): Promise<T | null> {
  return new Promise((resolve) => {
    const answer = (value: T | null) => {
      // Closing it first gives the focus back to what had it.
      open.element?.close();
      dialogs.value = dialogs.value.filter((other) => other !== open);
      resolve(value);
    };
    const content = <Content answer={answer} />;
    const open: Open = { key: count++, title, content, close: () => answer(null) };
    dialogs.value = [...dialogs.value, open];
  });
}

export function Dialogs(): JSX.Element {
  return (
    <>
      {dialogs.value.map((open) => (
        <Dialog key={open.key} open={open} />
      ))}
    </>
  );
}

function Dialog({ open }: { open: Open }): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    open.element = ref.current ?? undefined;
    ref.current?.showModal();
    const first = ref.current?.querySelector<HTMLInputElement>("[data-first]");
    first?.focus();
    first?.select?.();
  }, [open]);
  return (
    <dialog ref={ref} aria-label={open.title} onCancel={open.close}>
      <header>
        <h2>{open.title}</h2>
        <IconButton label="Close" icon={X} run={open.close} />
      </header>
      {open.content}
      {dialogs.value.at(-1) === open && <Notices />}
    </dialog>
  );
}

/** Return a handler for `onSubmit` that is given the form's fields by name. */
export function submitting(use: (fields: Record<string, string>) => void) {
  return (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    use(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
  };
}

export function askTitle(heading: string, usual: string): Promise<string | null> {
  return ask<string>(heading, ({ answer }) => (
    <form onSubmit={submitting(({ title }) => answer(title ?? null))}>
      <label class="field">
        Title
        <input name="title" defaultValue={usual} required data-first />
      </label>
      <footer>
        <button type="submit" class="primary">
          Add
        </button>
      </footer>
    </form>
  ));
}
