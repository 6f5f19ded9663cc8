import type { Signal } from "../forge/activity.ts";
import type { Bot, RawFinding, Statement } from "./bot.ts";
import { plainText, titleOf, withoutCode } from "./markdown.ts";

const REACTIONS: Record<string, Statement> = {
  eyes: { says: "running" },
  "+1": { says: "unconfirmed", reason: "It left only a 👍, which names no commit and outlives pushes." },
};

/** What a bot's own signal says. */
export function statementsOf(bot: Bot, signal: Signal): Statement[] {
  const statements = bot.read?.(signal) ?? readByKind(bot, signal);
  if (signal.kind !== "review" || signal.state !== "dismissed") return statements;
  // Anyone with write access can dismiss a review: that takes back a pass, and never a finding.
  const dismissed: Statement = { says: "unconfirmed", reason: "Its review was dismissed." };
  return statements.map((statement) => (statement.says === "clean" ? { ...statement, ...dismissed } : statement));
}

function readByKind(bot: Bot, signal: Signal): Statement[] {
  switch (signal.kind) {
    case "reaction":
      return [REACTIONS[signal.body] ?? []].flat();
    case "thread":
      return [{ says: "findings", commit: signal.commit, findings: [threadFinding(bot, signal)] }];
    case "check":
      if (signal.result === "pending") return [{ says: "running", commit: signal.commit }];
      return signal.name === bot.check && signal.body ? readBody(bot, signal.body, signal.commit) : [];
    case "comment":
      return readBody(bot, signal.body);
    case "review": {
      const { body, commit, state } = signal;
      // Each reply to a thread makes an empty review, at whatever the head is then.
      const said = body.trim() ? readBody(bot, body, commit) : [];
      if (state === "changes-requested")
        return [...said, { says: "findings", commit, reason: "It requested changes." }];
      if (state !== "approved" || said.length > 0) return said;
      return [{ says: "unconfirmed", commit, reason: "It approved, but did not say that it read this commit." }];
    }
  }
}

/** The gravest marker decides, so a body that both passes and objects is never clean. */
function readBody(bot: Bot, body: string, attachedTo?: string): Statement[] {
  const prose = withoutCode(body);
  const has = (markers: RegExp[] = []) => markers.some((marker) => marker.test(prose));
  if (has(bot.ignored)) return [];
  // A review is attached to the head of the moment, which may be newer than the commit that was read.
  const commit = firstCapture(bot.commit, prose) ?? attachedTo;
  const findings = bot.bodyFindings?.(body) ?? [];
  // Counts are looked for in code too: a fence left open must not hide one.
  const counted = (bot.findings ?? [])
    .flatMap((marker) => [...body.matchAll(new RegExp(marker, `${marker.flags}g`))])
    .filter(([, count]) => count === undefined || Number(count) > 0);
  if (findings.length > 0 || counted.length > 0) {
    const reason =
      counted.length > 0
        ? `It says: ${[...new Set(counted.map(([text]) => plainText(text).replaceAll("*", "")))].join("; ")}.`
        : undefined;
    return [{ says: "findings", commit, findings, reason }];
  }
  if (has(bot.running)) return [{ says: "running" }];
  const skip = bot.skipped?.find(({ marker }) => marker.test(prose));
  const verdict: Statement = { says: has(bot.clean) ? "clean" : "unrecognised", commit };
  if (!skip) return [verdict];
  const skipped: Statement = { says: "skipped", commit: attachedTo, reason: skip.reason, remedy: skip.remedy };
  return skip.sparesPass && verdict.says === "clean" ? [verdict, skipped] : [skipped];
}

function threadFinding(
  bot: Bot,
  { body, path, line, side, outdated, resolved }: Signal & { kind: "thread" },
): RawFinding {
  const text = plainText(body);
  return {
    title: titleOf(text),
    body: text,
    severity: firstCapture(bot.severity, body),
    path,
    line,
    side,
    outdated,
    resolved,
  };
}

function firstCapture(markers: RegExp[] = [], text: string): string | undefined {
  return markers.map((marker) => marker.exec(text)?.[1]).find(Boolean);
}
