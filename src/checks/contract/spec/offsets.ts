import { EVENT_ID, getScalarValue, parseEvents } from "js-yaml";
import { MAX_NESTING, type SpecDocument } from "./document.ts";

/** A tree of the keys whose place in the text is wanted. */
export interface KeyTree {
  children: Map<string, KeyTree>;
  /** Stays unset for a key that comes from a YAML alias or merge. */
  offset?: number;
}

interface Frame {
  tree: KeyTree | undefined;
  list: boolean;
  /** The items, or the keys and values, seen so far. */
  seen: number;
  /** The subtree of the key that was read last. */
  next?: KeyTree;
}

/** Fills in the offsets in one pass, so that parsing need not record a position for every value. */
export function findOffsets(document: SpecDocument, root: KeyTree): void {
  const frames: Frame[] = [];
  const value = (offset: number, key?: () => string): KeyTree | undefined => {
    const frame = frames.at(-1);
    if (!frame) return root;
    const index = frame.seen++;
    if (!frame.tree) return undefined;
    if (frame.list || index % 2 === 0) {
      frame.next = frame.tree.children.get(frame.list ? String(index) : (key?.() ?? ""));
      if (frame.next) frame.next.offset = offset;
    }
    return frame.next;
  };
  const open = (offset: number, list: boolean) => void frames.push({ tree: value(offset), list, seen: 0 });
  const scan = document.format === "json" ? scanJson : scanYaml;
  scan(document.text, { value, open, close: () => void frames.pop() });
}

interface Listener {
  value(offset: number, key?: () => string): unknown;
  open(offset: number, list: boolean): void;
  close(): void;
}

function scanYaml(text: string, { value, open, close }: Listener): void {
  for (const event of parseEvents(text, { maxDepth: MAX_NESTING })) {
    if (event.type === EVENT_ID.SCALAR) value(event.valueStart, () => getScalarValue(text, event));
    else if (event.type === EVENT_ID.ALIAS) value(event.anchorStart);
    else if (event.type === EVENT_ID.POP) close();
    else if (event.type !== EVENT_ID.DOCUMENT) open(event.start, event.type === EVENT_ID.SEQUENCE);
  }
}

/** The text is known to be valid. */
function scanJson(text: string, { value, open, close }: Listener): void {
  const token = /[{}[\]"]|[^\s,:{}[\]"]+/g;
  let start = 0;
  const key = () => JSON.parse(text.slice(start, token.lastIndex)) as string;
  while (token.test(text)) {
    start = token.lastIndex - 1;
    const last = text[start];
    if (last === "{" || last === "[") open(start, last === "[");
    else if (last === "}" || last === "]") close();
    else {
      if (last === '"') token.lastIndex = closingQuote(text, start) + 1;
      value(start, key);
    }
  }
}

function closingQuote(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); ; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
}
