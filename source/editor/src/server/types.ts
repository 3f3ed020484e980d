// The JSON that `aidcard/editor/` sends and accepts. Lengths are in points.

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface SourceArea {
  at: string;
  rect: Rect;
}

export interface SourceText extends SourceArea {
  text: string;
  column: [number, number];
  align: string;
  style: string;
  family: string;
  /** Empty for text in a chart or a display. */
  colour: string;
  size: number;
  leading: number;
}

export interface PageSources {
  texts: SourceText[];
  areas: SourceArea[];
}

export interface Page {
  /** The save that it shows. In a long book, a page that has changed comes before the rest. */
  save: number;
  fingerprint: string;
  sources: string;
  name: string;
  width: number;
  height: number;
  fontSize: number;
  fullness: number | null;
  items: string[];
  /** The address and the text that it shows ahead of any save. */
  retyped: [string, string] | null;
}

interface Status {
  id: string;
  save: number;
  current: boolean;
  hasErrors: boolean;
}

export interface GameDocument extends Status {
  kind: "card" | "book" | "web" | "unplaced";
  title: string;
}

export type Fix = { label: string } & ({ action: Action } | { was: string; line: string });

export interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  file: string;
  line: number;
  column: number;
  length: number;
  message: string;
  hint: string;
  at: string | null;
  /** For an overflow, the address of the face or the card that is too full. */
  face: string | null;
  fixes: Fix[];
}

export interface GameState {
  stamp: string;
  mode: "edit" | "serve" | "example" | "import";
  /** The code of the translation on view, or "". */
  language: string;
  file: string;
  folder: string;
  version: string;
  title: string;
  draft: boolean;
  checked: number;
  good: number;
  busy: boolean;
  canUndo: boolean;
  canRedo: boolean;
  unplaced: string[];
  findings: Finding[];
  documents: GameDocument[];
  viewed: Status & { digest: string; outdated: boolean; pages: Page[] };
  imported: { canAdd: boolean } | null;
}

export type State = GameState | { stamp: string; mode: "start" };

export interface TreeNode {
  at: string;
  name: string;
  shape: string;
  file: string;
  line: number;
  children: TreeNode[];
  range?: string;
  inherited?: true;
}

export interface Grid {
  parts: number;
  /** The addresses of its cells. Row 0 has the column keys, and column 0 the row keys. */
  cells: string[][];
}

export interface Target {
  at: string;
  id: string;
  link: string;
  kind: string;
  number: string;
  title: string;
  home: string;
}

export interface GameFile {
  path: string;
  name: string;
  text: string;
}

export interface Source {
  version: string;
  files: GameFile[];
  /** Null while a file is not valid YAML. */
  game: {
    root: TreeNode;
    /** The title of the game that this one extends, and the texts that are not from there. */
    base: string | null;
    own: string[];
    texts: Record<string, string>;
    grids: Record<string, Grid>;
    targets: Target[];
    colours: Record<string, string>;
  } | null;
}

type Plain = "line" | "prose" | "picture" | "bool" | "number" | "colour" | "file" | "ref";

export type FieldType =
  | { field: Plain | "grid" | "series" | "paper" | "word" }
  | { field: "choice"; choices: string[] }
  | { field: "shape"; shape: string }
  | { field: "either"; options: FieldType[] }
  | { field: "list"; item: FieldType; by?: string };

export interface Key {
  name: string;
  about: string;
  required: boolean;
  type: FieldType;
  usual: string;
  examples: string[];
}

export interface Shape {
  noun: string;
  about: string;
  short: string;
  needs: string[];
  /** The ways to start one. `a/b` asks for a key inside `a`, and `a?` may stay empty. */
  recipes: { label: string; asks: string[] }[];
  /** At most one key of each set may be given. */
  either: string[][];
  /** Each of these keys is allowed only together with one of some others. */
  with: Record<string, string[]>;
  keys: Key[];
}

export interface Format {
  shapes: Record<string, Shape>;
  colours: Record<string, string>;
  paleColours: Record<string, string>;
  papers: Record<string, [number, number]>;
  /** The shortest side that a book's page may have. */
  smallestPage: number;
  themes: Record<string, Record<"primary" | "accent" | "paper" | "tint" | "font", string>>;
  /** A regular expression for the words that a new item starts with. */
  placeholder: string;
  placeholderPicture: string;
  fonts: Record<string, string>;
  shops: Shop[];
}

export interface Shop {
  name: string;
  title: string;
  /** `cards`, `books` or both. */
  takes: string[];
  /** Whether it takes crop marks, and whether aidcard converts the colours for it. */
  adjustable: boolean;
  converts: boolean;
  bleed: number;
  safe: number;
}

export type Axis = "row" | "column";
export type Span = [number, number];

export type Action = { at: string } & (
  | { do: "SetValue"; value: unknown; was?: string }
  | { do: "AddItem"; value: unknown; name?: string; before?: string }
  | { do: "NewItem"; shape: string; recipe: number; answers: Record<string, string>; by?: string }
  | { do: "Delete" | "Duplicate" | "AddPage" | "AddInside" }
  | { do: "Revert"; name: string }
  | { do: "MoveItem"; into: string; before?: string }
  | { do: "AddBlock"; kind: string; title: string }
  | { do: "AddCard" | "AddBook"; title: string }
  | { do: "PlaceBlock"; block: string; source?: string; order?: string[]; column?: number }
  | { do: "AddLine"; axis: Axis; index: number }
  | { do: "RemoveLines"; axis: Axis; span: Span }
  | { do: "MoveLine"; axis: Axis; index: number; to: number }
  | { do: "Paste"; row: number; column: number; text: string }
  | { do: "Merge"; rows: Span; columns: Span }
  | { do: "ColourCells"; rows: Span; columns: Span; colour: string }
  | { do: "AddNode"; question: boolean }
  | { do: "Connect"; to: string }
);

/** The parts of two wordings of a text. "" is for a part that both have. */
export type WordChanges = ["old" | "new" | "", string][];

export interface Made {
  key: string;
  files: { name: string; size: number }[];
  remarks: string[];
  warnings: string[];
  errors: string[];
}
