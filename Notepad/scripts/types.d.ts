// What the server answers, as far as the page reads it.

interface Failure {
  code: string;
  message: string;
  hint?: string;
}
interface Splice {
  from: number;
  to: number;
  text: string;
}
interface Place {
  path: string;
  number?: number;
  step?: string;
}
interface Span {
  text: string;
  isMarked: boolean;
}

interface NoteRecord {
  path: string;
  title: string;
  tags: string[];
  created: string;
  modified: string;
  preview: string;
  url?: string;
  archived: boolean;
  pinned: boolean;
  items: number;
  done: number;
}
interface Row {
  note: NoteRecord;
  snippet?: Span[];
  deletion?: string;
}
interface Listing {
  isPartial: boolean;
  rows: Row[];
  total: number;
  folders: string[];
}
interface NoteName {
  path: string;
  title: string;
  link: string;
}
interface Item {
  number: number;
  id: string;
  title: string;
  isChecked: boolean;
  isCancelled: boolean;
  depth: number;
  due?: string;
}

interface Step {
  step: string;
  kind: string;
  name: string;
  time: string;
  by?: string;
  paths: string[];
}
interface StepSummary {
  count: number;
  files: string[];
  found?: { path: string; isAdded: boolean; line: string };
}
interface StepList {
  entries: { step: Step; isUndone: boolean }[];
  summaries: StepSummary[];
}
/** A step, or a run of saves, with its steps newest first. */
interface Run extends StepSummary {
  steps: Step[];
  isUndone: boolean;
}
interface FileDiff {
  old?: { path: string };
  new?: { path: string };
  kind: string;
  hunks: { lines: { kind: string; spans: Span[] }[] }[];
}
interface BlameSource {
  step: string;
  kind: string;
  time: string;
  by?: string;
}
interface BlameLine {
  passages: { text: string; source?: BlameSource }[];
}

/** What fills the pane beside the list, or the body of a note. */
interface View {
  element: HTMLElement;
  refresh?(): Promise<void>;
  focus?(): void;
  close?(): void;
}
interface Choice {
  label: string;
  detail?: string;
  keys?: string;
  run(): unknown;
}

declare const katex: { render(tex: string, into: HTMLElement, options: object): void };
