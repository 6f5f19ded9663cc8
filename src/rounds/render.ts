import { count, listSome, shorten } from "../core/text.ts";
import { oneLine, wrap } from "../report/layout.ts";
import { paint } from "../report/style.ts";
import { waitingTasks } from "../report/terminal.ts";
import { terminalFinding } from "../report/terminal-finding.ts";
import type { BotFinding, BotRound, CheckedClaim, Round, Verification } from "./round.ts";

const SHOWN = 30;
const STATE_COLOURS = { clean: "green", findings: "red", running: "cyan" } as const;
const OUTCOMES = {
  proven: ["Proven", "red"],
  confirmed: ["Confirmed by reading, not proven", "red"],
  "needs-person": ["Needs a person", "yellow"],
  refuted: ["Refuted", "green"],
} as const;

export function renderRound(round: Round): string {
  const { pull, head, bots, ci, dropped, next, verification, tasks } = round;
  const facts = {
    CI: [ci.state, listSome([...ci.failed, ...ci.pending])].filter(Boolean).join(": "),
    Mergeable: round.mergeable,
    Author: round.author,
    Reviewers: round.reviewers.join(", ") || "none",
    "Merged by": round.mergedBy,
  };
  const width = Math.max(...bots.map(({ name }) => name.length)) + 2;
  const sections = [
    [paint("bold", `${pull.repository}#${pull.number} at ${head.slice(0, 10)}`)],
    bots.flatMap((bot) => botLines(bot, width, verification === undefined)),
    ...(tasks ? [[waitingTasks(tasks)]] : verification ? verificationSections(verification, bots) : []),
    headed(
      "Dropped by a merge",
      some(dropped, ({ path, line, text }) => `  ${oneLine(`${path}:${line}  ${shorten(text.trim(), 100)}`)}`),
    ),
    Object.entries(facts).flatMap(([label, text]) =>
      text ? [`${paint("dim", label.padEnd(11))}${wrap(text, 11)}`] : [],
    ),
    headed(
      "Next",
      next.map((step) => `  - ${wrap(step, 4)}`),
    ),
    [
      paint(
        ["bold", round.clean ? "green" : "yellow"],
        round.clean ? "The round is clean." : "The round is not clean.",
      ),
    ],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n").trimEnd())
    .join("\n\n");
}

function headed(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [paint("bold", title), ...lines] : [];
}

function some<Item>(items: Item[], line: (item: Item) => string): string[] {
  const rest = items.length > SHOWN ? [paint("dim", `  … ${items.length - SHOWN} more with --json`)] : [];
  return [...items.slice(0, SHOWN).map(line), ...rest];
}

function place({ path, line }: { path?: string; line?: number }): string {
  return path ? paint("cyan", oneLine(`${path}${line ? `:${line}` : ""}`)) : paint("dim", "no file");
}

function botLines({ name, state, reason, findings, earlier }: BotRound, width: number, listed: boolean): string[] {
  const colour = STATE_COLOURS[state as keyof typeof STATE_COLOURS] ?? "yellow";
  const line = (finding: BotFinding) => {
    const { severity, title, source, resolved, commit } = finding;
    const tags = [
      severity,
      source === "body" && "in the body",
      resolved && "resolved",
      earlier.includes(finding) && `from ${commit.slice(0, 7)}`,
    ];
    return `  ${place(finding)}  ${oneLine(title)}  ${paint("dim", oneLine(tags.filter(Boolean).join(", ")))}`.trimEnd();
  };
  return [
    `${paint("bold", oneLine(name).padEnd(width))}${paint(colour, state.padEnd(14))}${wrap(reason ?? "", width + 14)}`.trimEnd(),
    ...(listed ? some([...findings, ...earlier], line) : []),
  ];
}

function verificationSections({ claims, notes, errors, usage }: Verification, bots: BotRound[]): string[][] {
  const raisedBy = ({ sources }: CheckedClaim) => {
    const names = new Set(sources.map(({ bot }) => bots.find(({ login }) => login === bot)?.name ?? bot));
    return paint("dim", oneLine(`raised by ${[...names].join(", ")}`));
  };
  const claimLines = (claim: CheckedClaim) => {
    const { finding, contradiction, title, reason } = claim;
    if (finding) return terminalFinding(finding).toSpliced(1, 0, `  ${raisedBy(claim)}`);
    const quote = contradiction
      ? [
          `    ${place(contradiction)}${contradiction.ground === "old" ? " (before the change)" : ""}`,
          ...contradiction.quote.split("\n").map((text) => `    │ ${oneLine(text)}`),
        ]
      : [];
    return [`  ${place(claim)}  ${oneLine(title)}  ${raisedBy(claim)}`, `    ${wrap(reason, 4)}`, ...quote];
  };
  const groups = Object.entries(OUTCOMES).map(([outcome, [title, colour]]) => {
    const group = claims.filter((claim) => claim.outcome === outcome);
    return headed(paint(colour, `${title} (${group.length})`), group.flatMap(claimLines));
  });
  const raised = claims.reduce((sum, { sources }) => sum + sources.length, 0);
  const total = `${count(raised, "open finding")}, ${count(claims.length, "distinct claim")}, ${count(usage.inputTokens + usage.outputTokens, "token")}.`;
  return [...groups, [...errors, ...notes, total].map((text) => wrap(text, 0))];
}
