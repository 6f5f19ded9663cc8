import type { Decision } from "../../core/decision.ts";
import type { PullContext, Remark } from "../../core/subject.ts";
import { compareText, shorten } from "../../core/text.ts";
import { type Conversation, type Forge, ForgeError, type Pull } from "../../forge/forge.ts";
import { plainText } from "../../rounds/markdown.ts";
import { readRulings, withAuthorCap } from "./rulings.ts";

const REMARK_LENGTH = 1500;

export interface GatheredContext {
  pull: PullContext;
  /** Absent when it could not be read. */
  conversation?: Conversation;
  decisions: Decision[];
  complete: boolean;
  notes: string[];
  withheldApproval: string[];
}

/** Reads what people wrote and what CI found. A part that cannot be read is disclosed, and the review goes on. */
export async function gatherContext(
  forge: Forge,
  pull: Pull,
  { base, issues }: { base: string; issues?: string[] },
): Promise<GatheredContext> {
  const unread: string[] = [];
  const notes: string[] = [];
  const attempt = <T>(what: string, failures: string[], reading: Promise<T>) =>
    reading.catch((error: unknown) => {
      if (!(error instanceof ForgeError)) throw error;
      failures.push(`${what} could not be read: ${error.message}`);
      return undefined;
    });
  const [conversation, linked, failingJobs = []] = await Promise.all([
    attempt("The discussion", unread, forge.conversation(pull.ref.number)),
    attempt("The linked issues", unread, forge.linkedIssues(pull, issues)),
    attempt("CI results", notes, forge.failingJobs(pull, base)),
  ]);
  for (const { reference, reason } of linked?.unreadable ?? [])
    unread.push(`Issue ${reference} could not be read: ${reason}`);
  const rulings = conversation && (await attempt("The rulings", unread, readRulings(forge, conversation)));
  const decisions = rulings?.decisions ?? [];
  const { ref, title, body, author } = pull;
  const discussion = conversation ? discussionOf(conversation) : [];
  return {
    pull: { ref, title, body, author, discussion, issues: linked?.issues ?? [], failingJobs },
    conversation,
    decisions,
    complete: unread.length === 0,
    notes: [...unread.sort(), ...notes, ...(rulings?.notes ?? [])],
    withheldApproval: withAuthorCap(
      unread.length > 0 ? ["Part of the context could not be read. Mend that and review again for an approval."] : [],
      decisions,
      author,
    ),
  };
}

/**
 * Without what Onus posted: its findings come back as findings. A prompt has room for only the start of a long
 * discussion, and one bot's summary could fill it, so people come first, and hidden text and badges are left out.
 */
function discussionOf({ comments, reviews, threads }: Conversation): Remark[] {
  const inline = threads.flatMap(({ key, comments, path, line }) =>
    comments.slice(key ? 1 : 0).map((comment) => ({ ...comment, path, line })),
  );
  const all: (Remark & { createdAt: string })[] = [...comments, ...reviews.filter(({ key }) => !key), ...inline];
  const isBot = ({ author }: Remark) => Number(author.endsWith("[bot]"));
  return all
    .sort((a, b) => isBot(a) - isBot(b) || compareText(a.createdAt, b.createdAt))
    .map(({ author, body, path, line }) => ({ author, body: shorten(plainText(body), REMARK_LENGTH), path, line }))
    .filter(({ body }) => body !== "");
}
