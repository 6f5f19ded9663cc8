import { type ChangedFile, type DiffLine, type Hunk, numberedLines } from "./change.ts";
import { estimateTokens } from "./text.ts";

export const CHUNK_LINES = 400;
/** A declaration this many times a chunk's size is split between its members after all. */
const OVERSIZE_FACTOR = 3;
/** What a file's or a hunk's heading and its receipt cost. */
const HEADING_TOKENS = 40;

export interface Size {
  lines: number;
  tokens: number;
}

interface Piece extends Size {
  file: ChangedFile;
  hunk?: Hunk;
}

export interface Chunking {
  /** Each chunk's files hold only that chunk's hunks. */
  chunks: ChangedFile[][];
  /** Files with a single line that no prompt can hold. */
  oversized: string[];
}

/** Packs files into chunks that aim at `limit.lines` and never pass `limit.tokens`. A group that fits stays together. */
export function chunkFiles(groups: ChangedFile[][], limit: Size): Chunking {
  const chunks: Piece[][] = [];
  const oversized = new Set<string>();
  let used: Size = { lines: 0, tokens: 0 };
  const makeRoomFor = (size: Size) => {
    if (chunks.length > 0 && used.lines + size.lines <= limit.lines && used.tokens + size.tokens <= limit.tokens)
      return;
    if (chunks.at(-1)?.length !== 0) chunks.push([]);
    used = { lines: 0, tokens: 0 };
  };
  const keepTogether = (pieces: Piece[]) => {
    const size = totalSize(pieces);
    if (size.lines <= limit.lines && size.tokens <= limit.tokens) makeRoomFor(size);
  };
  for (const group of groups) {
    const files = group.map((file) => piecesOf(file, limit));
    keepTogether(files.flat());
    for (const pieces of files) {
      keepTogether(pieces);
      for (const piece of pieces) {
        if (piece.tokens > limit.tokens) {
          oversized.add(piece.file.path);
          continue;
        }
        makeRoomFor(piece);
        chunks.at(-1)?.push(piece);
        used = totalSize([used, piece]);
      }
    }
  }
  return { chunks: chunks.filter((pieces) => pieces.length > 0).map(joinPieces), oversized: [...oversized] };
}

export function diffTokens(files: ChangedFile[]): number {
  return totalSize(files.flatMap((file) => piecesOf(file, { lines: Infinity, tokens: Infinity }))).tokens;
}

function totalSize(sizes: Size[]): Size {
  return sizes.reduce((sum, size) => ({ lines: sum.lines + size.lines, tokens: sum.tokens + size.tokens }), {
    lines: 0,
    tokens: 0,
  });
}

function joinPieces(pieces: Piece[]): ChangedFile[] {
  const files = new Map<ChangedFile, Hunk[]>();
  for (const { file, hunk } of pieces) {
    if (!files.has(file)) files.set(file, []);
    if (hunk) files.get(file)?.push(hunk);
  }
  return [...files].map(([file, hunks]) => ({ ...file, hunks }));
}

function piecesOf(file: ChangedFile, limit: Size): Piece[] {
  const heading = HEADING_TOKENS + estimateTokens(file.path);
  if (file.hunks.length === 0) return [{ file, lines: 1, tokens: heading }];
  return file.hunks
    .flatMap((hunk) => splitHunk(hunk, { ...limit, tokens: limit.tokens - heading }))
    .map((hunk) => ({ file, hunk, lines: hunk.lines.length, tokens: heading + estimateTokens(hunk.lines.join("\n")) }));
}

function splitHunk(hunk: Hunk, limit: Size): Hunk[] {
  if (hunk.lines.length <= limit.lines && estimateTokens(hunk.lines.join("\n")) <= limit.tokens) return [hunk];
  const lines = numberedLines(hunk);
  const parts: Hunk[] = [];
  for (let start = 0; start < lines.length; ) {
    const end = nextBreak(lines, start, limit);
    const part = lines.slice(start, end);
    if (part.some(({ sign }) => sign !== " ")) parts.push(toHunk(part));
    start = end;
  }
  return parts;
}

/** The last top-level declaration within the aim, else the first beyond it; else the least indented line that fits. */
function nextBreak(lines: DiffLine[], start: number, limit: Size): number {
  let topLevel: number | undefined;
  let member: { index: number; indent: number } | undefined;
  let tokens = 0;
  for (let index = start; index < lines.length; index++) {
    const { text } = lines[index] as DiffLine;
    if (index > start && lines[index - 1]?.text.trim() === "" && /^\s*[^\s})\]]/.test(text)) {
      const indent = text.search(/\S/);
      if (indent === 0) topLevel = index;
      else if (!member || indent < member.indent || (indent === member.indent && index - start <= limit.lines))
        member = { index, indent };
    }
    if (topLevel !== undefined && index - start >= limit.lines) return topLevel;
    tokens += estimateTokens(` ${text}\n`);
    if (tokens > limit.tokens || index - start >= limit.lines * OVERSIZE_FACTOR) {
      return topLevel ?? member?.index ?? Math.max(Math.min(index, start + limit.lines), start + 1);
    }
  }
  return lines.length;
}

function toHunk(lines: DiffLine[]): Hunk {
  const first = lines[0] as DiffLine;
  const oldLines = lines.filter(({ sign }) => sign !== "+").length;
  const newLines = lines.filter(({ sign }) => sign !== "-").length;
  return {
    oldStart: first.old - Number(oldLines === 0),
    oldLines,
    newStart: first.new - Number(newLines === 0),
    newLines,
    lines: lines.map(({ sign, text }) => sign + text),
  };
}
