import { groupBy } from "../../core/collections.ts";
import { count, estimateTokens, shorten } from "../../core/text.ts";

const SECTIONS = {
  definition: {
    title: "Rest of the changed definitions (lines that the diff shows are not repeated)",
    noun: "definition",
  },
  caller: { title: "Uses of what changed", noun: "use" },
  callee: { title: "Signatures of what it calls", noun: "signature" },
  test: { title: "Tests that reach it", noun: "test file" },
};
type Section = keyof typeof SECTIONS;

/** One thing that a pack may hold. Those with one heading are shown together. */
export interface Excerpt {
  section: Section;
  /** Lower is more useful. */
  priority: number;
  heading: string;
  /** How to name it if it is left out. */
  label: string;
  /** Called only if there is room left. A row with a line number is shown in line order. */
  rows(): Promise<Row[]> | Row[];
}

export interface Row {
  line?: number;
  text: string;
}

const MAX_ROW_LENGTH = 200;
/** Kept back for the line that says what was left out. */
const NOTICE_TOKENS = 70;
/** After this many that did not fit, the pack counts as full, and no more files are read. */
const MAX_MISFITS = 20;

function formatRows(rows: Row[]): string[] {
  return rows
    .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
    .map(({ line, text }) => shorten(line ? `${line} ${text}` : text, MAX_ROW_LENGTH).trimEnd());
}

function notice(omitted: Excerpt[], tokens: number): string {
  const bySection = [...groupBy(omitted, ({ section }) => section)];
  const counts = bySection.map(([section, { length }]) => count(length, SECTIONS[section].noun)).join(", ");
  const labels = [...new Set(omitted.map(({ label }) => label))];
  const wordings = [3, 2, 1].map(
    (most) => `Left out for room: ${counts} (${labels.slice(0, most).join("; ")}${labels.length > most ? "; …" : ""}).`,
  );
  return [...wordings, `Left out for room: ${counts}.`].find((text) => estimateTokens(text) < tokens) ?? "";
}

/** Takes the most useful excerpts that fit, and names the rest. Never exceeds the budget. */
export async function fillPack(excerpts: Excerpt[], tokenBudget: number): Promise<string> {
  const taken: { excerpt: Excerpt; rows: Row[] }[] = [];
  const omitted: Excerpt[] = [];
  const opened = new Set<string>();
  let room = tokenBudget - NOTICE_TOKENS;
  for (const excerpt of excerpts.toSorted((a, b) => a.priority - b.priority)) {
    if (omitted.length >= MAX_MISFITS) {
      omitted.push(excerpt);
      continue;
    }
    const rows = await excerpt.rows();
    if (rows.length === 0) continue;
    const headings = [`## ${SECTIONS[excerpt.section].title}\n`, excerpt.heading].filter((text) => !opened.has(text));
    const cost = estimateTokens(`${[...headings, ...formatRows(rows)].join("\n")}\n`);
    if (cost > room) omitted.push(excerpt);
    else {
      room -= cost;
      taken.push({ excerpt, rows });
      for (const heading of headings) opened.add(heading);
    }
  }
  const sections = Object.entries(SECTIONS).flatMap(([section, { title }]) => {
    const own = taken.filter(({ excerpt }) => excerpt.section === section);
    const blocks = [...groupBy(own, ({ excerpt }) => excerpt.heading)].flatMap(([heading, parts]) => [
      heading,
      ...formatRows(parts.flatMap(({ rows }) => rows)),
    ]);
    return own.length > 0 ? [[`## ${title}`, ...blocks.filter(Boolean)].join("\n")] : [];
  });
  const rest = omitted.length > 0 ? notice(omitted, room + NOTICE_TOKENS) : "";
  return [...sections, rest].filter(Boolean).join("\n\n");
}
