import { standingDecisions } from "../../core/apply-decisions.ts";
import { type Decision, DecisionAction } from "../../core/decision.ts";
import { compareText, splitLines } from "../../core/text.ts";
import type { Comment, Conversation, Forge } from "../../forge/forge.ts";
import { type Database, transaction } from "../../store/database.ts";
import { updateRecord } from "../../store/reviews.ts";
import { updateRunInputs } from "../../store/runs.ts";

const RULING = /^ {0,3}\/onus[ \t]+(approve|reject|dismiss|reopen)[ \t]+`?([fcs]-[0-9a-f]+)\b`?[ \t:]*(.*)$/i;
const FENCE = /^ {0,3}(`{3,}|~{3,})/;

/** A command counts at the start of a line, outside quotes, code and HTML comments: where a reader sees it given. */
export function parseRulings({ author, body, createdAt }: Comment): Decision[] {
  let fence: string | undefined;
  return splitLines(body.replace(/<!--[\s\S]*?(-->|$)/g, "")).flatMap((line) => {
    const marker = FENCE.exec(line)?.[1];
    if (marker && (!fence || marker.startsWith(fence))) fence = fence ? undefined : marker;
    const [, action, id, reason] = (!fence && RULING.exec(line)) || [];
    if (!action || !id) return [];
    return {
      id: id.toLowerCase(),
      action: DecisionAction.parse(action.toLowerCase()),
      by: author,
      at: createdAt && new Date(createdAt).toISOString(),
      reason: reason?.trim() || undefined,
    };
  });
}

/** What people wrote: everything but the summaries and inline comments that Onus posted. */
function writtenByPeople({ comments, reviews, threads }: Conversation): Comment[] {
  return [
    ...comments,
    ...reviews.filter(({ key }) => !key),
    ...threads.flatMap((thread) => thread.comments.slice(thread.key ? 1 : 0)),
  ];
}

/** The rulings of people with write access, oldest first, and a note for each person whose rulings do not count. */
export async function readRulings(forge: Forge, conversation: Conversation) {
  const given = writtenByPeople(conversation).flatMap(parseRulings);
  const refused = new Set<string>();
  for (const login of new Set(given.map(({ by }) => by))) if (!(await forge.canWrite(login))) refused.add(login);
  return {
    decisions: given.filter(({ by }) => !refused.has(by)).sort((a, b) => compareText(a.at, b.at)),
    notes: [...refused].map((login) => `Rulings by ${login} are ignored: ${forge.traits.name} shows no write access.`),
  };
}

const AUTHOR_RULED = "The author ruled on";

/** Nobody clears their own change: a ruling of the author's that still stands keeps the event at comment. */
export function withAuthorCap(reasons: string[], decisions: Decision[], author: string): string[] {
  const ids = [...standingDecisions(decisions).values()]
    .filter(({ by }) => by.toLowerCase() === author.toLowerCase())
    .map(({ id }) => id);
  return [
    ...reasons.filter((reason) => !reason.startsWith(AUTHOR_RULED)),
    ...(ids.length > 0 ? [`${AUTHOR_RULED} ${ids.join(", ")}. For an approval, someone else must rule the same.`] : []),
  ];
}

/** Gives a stored review the rulings that the pull request holds today. */
export function refreshRulings(db: Database, id: string, decisions: Decision[], author: string): void {
  transaction(db, () => {
    updateRunInputs(db, id, (inputs) => ({ ...inputs, subject: { ...inputs.subject, decisions } }));
    updateRecord(db, id, (record) => ({
      ...record,
      withheldApproval: withAuthorCap(record.withheldApproval, decisions, author),
    }));
  });
}
