import { type Exchange, Reply } from "../loopback.ts";
import type { GitHubStandIn } from "./stand-in.ts";

const failure = (type: string, message: string) => ({ errors: [{ type, message }] });

/** Answers by the operation's name. The schema check holds each answer to its query. */
export function answerGraphql(github: GitHubStandIn, { body: { query, variables }, token }: Exchange) {
  const account = github.tokens[token];
  if (!account) return new Reply(401, { message: "This endpoint requires you to be authenticated." });
  const operation = /^\w+ (\w+)/.exec(query)[1];
  if (operation === "Viewer") return { data: { viewer: { login: account.login } } };
  if (operation === "Resolve") {
    if (account.readOnly || account.mayPush === false)
      return failure("FORBIDDEN", "Resource not accessible by integration");
    const comment = github.pulls.flatMap((pull) => pull.lineComments).find(({ id }) => `PRRT_${id}` === variables.id);
    if (!comment) return failure("NOT_FOUND", `Could not resolve to a node with the global id of '${variables.id}'`);
    comment.resolved = true;
    return { data: { resolveReviewThread: { thread: { id: variables.id } } } };
  }
  const pull = github.pulls.find(({ number }) => number === variables.number);
  if (!pull) return failure("NOT_FOUND", `Could not resolve to a PullRequest with the number of ${variables.number}.`);
  const all = {
    reviewThreads: pull.lineComments
      .filter(({ replyTo }) => !replyTo)
      .map(({ id, resolved }) => ({
        id: `PRRT_${id}`,
        isResolved: resolved,
        comments: { nodes: [{ id: `PRRC_${id}` }] },
      })),
    closingIssuesReferences: pull.closes
      .map((reference) => reference.split("#"))
      .map(([nameWithOwner, number]) => ({ number: Number(number), repository: { nameWithOwner } })),
  }[operation];
  const start = Number(variables.after ?? 0);
  const pageInfo = { hasNextPage: all.length > start + 100, endCursor: String(start + 100) };
  return { data: { repository: { pullRequest: { list: { nodes: all.slice(start, start + 100), pageInfo } } } } };
}
