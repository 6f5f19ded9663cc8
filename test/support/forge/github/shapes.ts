import type { GitHubPull, IssueComment, LineComment, Reaction, Review } from "./pull.ts";
import type { CheckRun } from "./stand-in.ts";

const STATUSES = { A: "added", D: "removed", R: "renamed" };
/** Past this GitHub leaves a file's patch out, and counts its changes as 0. */
const MAX_PATCH_LINES = 20_000;

export const user = (login: string | null) => login && { login, type: login.endsWith("[bot]") ? "Bot" : "User" };

export function pullSummary(pull: GitHubPull, repository: string) {
  return {
    number: pull.number,
    html_url: pull.url,
    title: pull.title,
    body: pull.body || null,
    user: user(pull.author),
    state: pull.merged ? "closed" : pull.state,
    draft: pull.draft,
    created_at: pull.createdAt,
    merged_at: pull.merged?.at ?? null,
    requested_reviewers: pull.requestedReviewers.map(user),
    requested_teams: [],
    head: {
      label: `${pull.fork ? pull.author : "acme"}:${pull.branch}`,
      sha: pull.head,
      ref: pull.branch,
      repo: { full_name: pull.fork ? `${pull.author}/fork` : repository },
    },
    base: { sha: pull.base, ref: "main", repo: { full_name: repository } },
  };
}

export function pullDetail(pull: GitHubPull, repository: string) {
  const counts = pull.diff().map(countChanges);
  return {
    ...pullSummary(pull, repository),
    mergeable_state: pull.mergeableState,
    merged_by: user(pull.merged?.by ?? null),
    changed_files: counts.length,
    additions: counts.reduce((sum, { additions }) => sum + additions, 0),
    deletions: counts.reduce((sum, { deletions }) => sum + deletions, 0),
  };
}

function countChanges({ hunks }) {
  const signs = hunks.flatMap(({ lines }) => lines.map((line) => line[0]));
  const [additions, deletions] = ["+", "-"].map((wanted) => signs.filter((sign) => sign === wanted).length);
  return { additions, deletions, changes: additions + deletions };
}

export const isTooLarge = (file) => countChanges(file).changes > MAX_PATCH_LINES;

export function changedFile(file: ReturnType<GitHubPull["diff"]>[number]) {
  return {
    sha: file.blob,
    filename: file.path,
    previous_filename: file.status === "R" ? file.oldPath : undefined,
    status: STATUSES[file.status] ?? "modified",
    ...(isTooLarge(file) ? { additions: 0, deletions: 0, changes: 0 } : { ...countChanges(file), patch: file.patch }),
  };
}

export function issueComment({ id, at, editedAt, user: login, body }: IssueComment, url: string) {
  return {
    id,
    user: user(login),
    body,
    created_at: at,
    updated_at: editedAt ?? at,
    html_url: `${url}#issuecomment-${id}`,
  };
}

export function reaction({ id, at, user: login, content }: Reaction) {
  return { id, created_at: at, user: user(login), content };
}

export function reactionCounts({ reactions = [] }: IssueComment) {
  return { eyes: reactions.filter(({ content }) => content === "eyes").length };
}

export function review({ id, at, user: login, body, state, commit }: Review, url: string) {
  return {
    id,
    user: user(login),
    body,
    state,
    commit_id: commit,
    submitted_at: state === "PENDING" ? undefined : at,
    html_url: `${url}#pullrequestreview-${id}`,
  };
}

export function lineComment(comment: LineComment, pull: GitHubPull) {
  const line = pull.currentLine(comment);
  return {
    ...issueComment(comment, pull.url),
    html_url: `${pull.url}#discussion_r${comment.id}`,
    node_id: `PRRC_${comment.id}`,
    pull_request_review_id: comment.review.id,
    in_reply_to_id: comment.replyTo,
    path: comment.path,
    side: comment.side,
    line,
    original_line: comment.line,
    // GitHub moves a comment that still applies on to the new head.
    commit_id: line === null ? comment.review.commit : pull.head,
    original_commit_id: comment.review.commit,
    subject_type: "line",
  };
}

export function checkRun(run: CheckRun, repositoryUrl: string) {
  const url = `${repositoryUrl}/actions/runs/${run.workflowRun ?? 1}/job/${run.id}`;
  return {
    id: run.id,
    name: run.name,
    head_sha: run.commit,
    status: run.conclusion ? "completed" : "in_progress",
    conclusion: run.conclusion ?? null,
    started_at: run.at,
    completed_at: run.conclusion ? run.at : null,
    html_url: url,
    details_url: url,
    app: { slug: run.app ?? "github-actions" },
    output: {
      title: run.title ?? null,
      summary: null,
      text: run.text ?? null,
      annotations_count: run.annotations?.length ?? 0,
    },
  };
}
