import { stripVTControlCharacters } from "node:util";

/** Runners sum up at the end, so that is the part kept of a longer log. */
export const LONGEST_LOG = 32 * 2 ** 20;
const LONGEST_LINE = 500;

/** What GitHub and GitLab put before a line, then what Docker, Turborepo and pnpm do. */
const PREFIXES = [
  /^\ufeff?(\d{4}-\d\d-\d\dT[\d:.]+Z( \d\d[OE])?([ +]|$))?(##\[error\]|section_\w+:\d+:\S+$)?/,
  /^(#\d+ \d+\.\d+|[@\w/.-]+[: ](test|build|lint|check|type-?check)(:[\w-]+)?:)( |$)/,
];

/** The lines as the runner wrote them, without colours and without what the CI system added. */
export function* logLines(log: string): Generator<string> {
  for (let start = Math.max(0, log.length - LONGEST_LOG); start < log.length; ) {
    const newline = log.indexOf("\n", start);
    const end = newline < 0 ? log.length : newline;
    const raw = log.slice(start, Math.min(end, start + 4 * LONGEST_LINE));
    const plain = (raw.includes("\x1b") ? stripVTControlCharacters(raw) : raw).trimEnd();
    // A terminal shows only what follows the last carriage return.
    const shown = plain.slice(plain.lastIndexOf("\r") + 1);
    yield PREFIXES.reduce((line, prefix) => line.replace(prefix, ""), shown).slice(0, LONGEST_LINE);
    start = end + 1;
  }
}
