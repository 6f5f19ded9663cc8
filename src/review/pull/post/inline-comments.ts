import type { ChangedFile } from "../../../core/change.ts";
import { type Finding, formatLocation, type Location, overlap } from "../../../core/finding.ts";
import type { DraftComment, ForgeTraits, Thread } from "../../../forge/forge.ts";
import { evidenceText, statement, suggestionAsCode, suggestionBlock } from "./finding-text.ts";
import { fitBody, type Part } from "./fit.ts";
import { code } from "./inert.ts";
import { type Position, place } from "./placement.ts";

const OTHER_PLACES_NAMED = 10;

export interface CommentStyle {
  traits: ForgeTraits;
  /** Names the model and the version; absent when attribution is off. */
  signature?: string;
}

/** Which finding a thread of ours states, at which of its locations, and from which review. */
export function readCommentKey({ key }: Pick<Thread, "key">) {
  const [finding, location, review] = key?.split("_") ?? [];
  return finding && review ? { finding, location: Number(location), review } : undefined;
}

/** One comment for each of the finding's locations that the diff shows and the forge takes. The first carries the evidence. */
export function inlineComments(
  finding: Finding,
  review: string,
  files: ReadonlyMap<string, ChangedFile>,
  { traits, signature }: CommentStyle,
  refused: string[],
): DraftComment[] {
  const placed = finding.locations.flatMap((location, index) => {
    const key = `${finding.id}_${index}_${review}`;
    const position = place(location, files, traits);
    return position && !refused.includes(key) ? { location, key, position } : [];
  });
  const edit = applicableEdit(finding, placed, files, traits);
  const fallback = !edit && finding.suggestion ? suggestionAsCode(finding.suggestion) : "";
  return placed.map(({ location, key, position }, order) => {
    const others = finding.locations.filter((other) => other !== location);
    const named = others.slice(0, OTHER_PLACES_NAMED).map((other) => code(formatLocation(other)));
    const more = others.length > named.length ? ` and ${others.length - named.length} more` : "";
    const edited = edit?.location === location ? edit : undefined;
    const parts: Part[] = [
      statement(finding, signature !== undefined),
      edited?.block ?? "",
      ...(order === 0 ? [fallback, evidenceText(finding.evidence)] : []),
      { full: others.length > 0 ? `Also at ${named.join(", ")}${more}.` : "", brief: "" },
    ];
    const footer = `<sub>${[code(finding.id), signature].filter(Boolean).join(" · ")}</sub>`;
    return {
      key,
      ...(edited?.position ?? position),
      body: fitBody(parts, footer, traits.maxBody),
    };
  });
}

/** A suggestion block replaces the very lines that its comment is on, so all of them must lie in one hunk. */
function applicableEdit(
  { suggestion }: Finding,
  placed: { location: Location }[],
  files: ReadonlyMap<string, ChangedFile>,
  traits: ForgeTraits,
): { location: Location; position: Position; block: Part } | undefined {
  if (!suggestion || !traits.suggestionFence) return undefined;
  const span = { ...suggestion, side: "new" as const };
  const { location } = placed.find((candidate) => overlap(candidate.location, span)) ?? {};
  const range = place(span, files, { ...traits, rangeComments: true });
  if (!location || range?.line !== span.endLine || (range.startLine ?? range.line) !== span.line) return undefined;
  const block = suggestionBlock(suggestion, traits.suggestionFence(span.endLine - span.line));
  const position = { ...range, startLine: traits.rangeComments ? range.startLine : undefined };
  return block ? { location, position, block } : undefined;
}
