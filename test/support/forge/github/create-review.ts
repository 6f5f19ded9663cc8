import { Reply } from "../loopback.ts";
import type { GitHubPull, LineInput } from "./pull.ts";
import { isTooLarge } from "./shapes.ts";

const MAX_BODY = 65_536;
/** GitHub allows about 80 new pieces of content a minute. */
const MAX_COMMENTS = 80;
const STATES = { APPROVE: "APPROVED", COMMENT: "COMMENTED", REQUEST_CHANGES: "CHANGES_REQUESTED" };

const invalid = (reason: string) => new Reply(422, { message: "Unprocessable Entity", errors: [reason] });

/** GitHub's rules for a new review. One broken rule refuses all of it. */
export function createReview(pull: GitHubPull, login: string, mayApprove: boolean, request) {
  const { event, body = "", comments = [], commit_id: commit = pull.head } = request;
  if (pull.reviews.some(({ user, state }) => user === login && state === "PENDING"))
    throw invalid("User can only have one pending review per pull request");
  if (event && !STATES[event])
    throw invalid(`Variable $event of type PullRequestReviewEvent was provided invalid value`);
  if (!body && (event === "COMMENT" || event === "REQUEST_CHANGES")) throw invalid("Body is required");
  if ([body, ...comments.map((comment) => comment.body)].some((text) => [...text].length > MAX_BODY))
    throw invalid(`Body is too long (maximum is ${MAX_BODY} characters)`);
  if (login === pull.author && event === "APPROVE") throw invalid("Review Can not approve your own pull request");
  if (login === pull.author && event === "REQUEST_CHANGES")
    throw invalid("Review Can not request changes on your own pull request");
  if (event === "APPROVE" && !mayApprove) throw invalid("GitHub Actions is not permitted to approve pull requests.");
  if (comments.length > MAX_COMMENTS)
    throw new Reply(403, { message: "You have exceeded a secondary rate limit." }, { "retry-after": "120" });
  if (!pull.commits().some(([sha]) => sha === commit)) throw invalid("The commitOID is not part of the pull request");
  for (const comment of comments) checkPosition(pull, commit, comment);
  return pull.review(login, { body, state: STATES[event] ?? "PENDING", commit, comments });
}

function checkPosition(pull: GitHubPull, commit: string, { path, side = "RIGHT", line, start_line }: LineInput) {
  const file = pull.diff(commit).find((candidate) => candidate.path === path);
  if (!file) throw invalid("Path could not be resolved");
  if (isTooLarge(file)) throw invalid(`Diff entry ${path} diff is too large`);
  const hunkOf = (number: number) =>
    file.hunks.find((hunk) => {
      const [start, length] = side === "LEFT" ? [hunk.oldStart, hunk.oldLines] : [hunk.newStart, hunk.newLines];
      return number >= start && number < start + length;
    });
  if (!hunkOf(line)) throw invalid("Line could not be resolved");
  if (start_line === undefined) return;
  if (start_line >= line) throw invalid("Pull request review thread start line must precede the end line.");
  if (hunkOf(start_line) !== hunkOf(line))
    throw invalid("Pull request review thread start line must be part of the same hunk as the line.");
}
