import type { ForgeTraits } from "../../../forge/forge.ts";

export type BodyLimit = ForgeTraits["maxBody"];

/** A block of Markdown, or a block with a briefer form for when room is short. */
export type Part = string | { full: string; brief: string };

const GAP = "\n\n";
const CUT_NOTICE = "_The rest did not fit here. The saved report has all of it._";

export function sizeOf(text: string, { unit }: BodyLimit): number {
  return unit === "bytes" ? Buffer.byteLength(text) : text.length;
}

/**
 * Joins parts within the limit, with `ending` always last. Every part gets its brief form first, and then its full
 * one, in order, while there is room. No part is cut in the middle, so no fence is left open.
 */
export function fitBody(parts: Part[], ending: string, limit: BodyLimit): string {
  const cost = (text: string) => (text ? sizeOf(text, limit) + GAP.length : 0);
  let room = limit.size - sizeOf(ending, limit) - cost(CUT_NOTICE);
  const kept: string[] = [];
  for (const part of parts) {
    const brief = typeof part === "string" ? part : part.brief;
    if (cost(brief) > room) break;
    room -= cost(brief);
    kept.push(brief);
  }
  let whole = kept.length === parts.length;
  const blocks = kept.map((brief, index) => {
    const part = parts[index];
    if (typeof part !== "object") return brief;
    const extra = cost(part.full) - cost(brief);
    if (extra > room) {
      whole = false;
      return brief;
    }
    room -= extra;
    return part.full;
  });
  return [...blocks, !whole && CUT_NOTICE, ending].filter(Boolean).join(GAP);
}
