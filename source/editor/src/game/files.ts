// Brings the user's files into the game: pictures and fonts to store, and documents to import.

import { address, orTell, post, tell } from "../server/requests";
import { format } from "../server/state";
import { act, keepTyping } from "./selection";
import { around, blockOf, cellAt, childrenAt, isBlock, nodeAt, textAt } from "./tree";

export const PICTURES = ".png,.jpg,.jpeg,.gif,.webp,.svg";
export const FONTS = ".ttf,.otf";

export function isPicture(file: File): boolean {
  return PICTURES.split(",").some((ending) => file.name.toLowerCase().endsWith(ending));
}

export function chooseFiles(accept: string, multiple = false): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Store a file in the game's folder, and return the name by which the text at `at` finds it. */
export async function upload(file: File, at: string): Promise<string | undefined> {
  const path = address("upload", { name: file.name, at });
  return (await orTell(post<{ name: string }>(path, file)))?.name;
}

export function pictureMarkup(name: string, settings = "height=12mm"): string {
  const words = name.replace(/^.*\/|\.\w+$/g, "").replaceAll("-", " ");
  return `![${words}](${name}){${settings}}`;
}

/** Add pictures to the diagram, the text or the block at an address. */
export async function dropPictures(files: File[], at: string): Promise<void> {
  keepTyping.current();
  const diagram = around(at, "DiagramBox", "Diagram");
  const top = nodeAt(blockOf(at));
  const item = around(at, "Step", "Rule", "Node") ?? (top && isBlock(top) ? top : undefined);
  const isText = cellAt(at) || at.endsWith("/text");
  const text = isText ? at : item && `${item.at}/text`;
  if (!text) {
    tell({ message: "a picture cannot go here", hint: "drop it on a cell, a text or a panel" });
    return;
  }
  for (const file of files) {
    const name = await upload(file, at);
    const standIn = childrenAt(`${diagram?.at}/pictures`)
      .map((picture) => `${picture.at}/image`)
      .find((image) => textAt(image) === format.value?.placeholderPicture);
    if (name && standIn) await act({ do: "SetValue", at: standIn, value: name });
    else if (name && diagram)
      await act({ do: "AddItem", at: `${diagram.at}/pictures`, value: name });
    else if (name) {
      const was = textAt(text) ?? "";
      const picture = pictureMarkup(name, was ? "left height=12mm" : undefined);
      await act({ do: "SetValue", at: text, value: `${picture} ${was}`, was });
    }
  }
}

export async function importFiles(files: File[]): Promise<void> {
  const data = new FormData();
  for (const file of files) data.append("files", file);
  if (files.length) await orTell(post("import", data));
}
