import { type Exchange, found, paged, Reply, type Routes } from "../loopback.ts";
import { createReview } from "./create-review.ts";
import { gitDataRoutes } from "./git-data.ts";
import { answerGraphql } from "./graphql.ts";
import * as shape from "./shapes.ts";
import type { GitHubStandIn } from "./stand-in.ts";

const MAX_FILES = 3000;

export function gitHubRoutes(github: GitHubStandIn): Routes {
  const findPull = ({ params }: Exchange) =>
    `${params.owner}/${params.repo}`.toLowerCase() === github.name
      ? github.pulls.find(({ number }) => number === Number(params.pull_number ?? params.issue_number))
      : undefined;
  const pullOf = (exchange: Exchange) => found(findPull(exchange));
  const issueOf = (exchange: Exchange) => {
    const { owner, repo, issue_number } = exchange.params;
    return found(findPull(exchange) ?? github.issues.get(`${owner}/${repo}#${issue_number}`));
  };
  const runOf = (id: string) => found(github.checkRuns.find((run) => run.id === Number(id)));
  // A pending review is seen by its writer alone.
  const visible = ({ token }: Exchange, { state, user }) => state !== "PENDING" || user === github.tokens[token]?.login;
  return {
    "POST /graphql": (exchange) => answerGraphql(github, exchange),
    "GET /repos/{owner}/{repo}/pulls": (exchange) => {
      const { state = "open", head } = Object.fromEntries(exchange.url.searchParams);
      const pulls = github.pulls.toReversed().map((pull) => shape.pullSummary(pull, github.name));
      const wanted = pulls.filter((pull) => [pull.state, "all"].includes(state));
      return paged(
        exchange,
        wanted.filter((pull) => !head || head === pull.head.label),
      );
    },
    "GET /repos/{owner}/{repo}/pulls/{pull_number}": (exchange) => shape.pullDetail(pullOf(exchange), github.name),
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/files": (exchange) =>
      paged(exchange, pullOf(exchange).diff().slice(0, MAX_FILES), (page) => page.map(shape.changedFile)),
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/commits": (exchange) =>
      paged(
        exchange,
        pullOf(exchange)
          .commits()
          .map(([sha, ...parents]) => ({
            sha,
            commit: { committer: { date: pullOf(exchange).pushedAt } },
            parents: parents.map((parent) => ({ sha: parent })),
          })),
      ),
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews": (exchange) => {
      const { reviews, url } = pullOf(exchange);
      return paged(
        exchange,
        reviews.filter((review) => visible(exchange, review)).map((review) => shape.review(review, url)),
      );
    },
    "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews": (exchange) => {
      const { login, mayApprove = true } = github.tokens[exchange.token];
      const pull = pullOf(exchange);
      return shape.review(createReview(pull, login, mayApprove, exchange.body), pull.url);
    },
    "PUT /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}/dismissals": (exchange) => {
      const { reviews, url } = pullOf(exchange);
      const review = found(reviews.find(({ id }) => String(id) === exchange.params.review_id));
      return shape.review(Object.assign(review, { state: "DISMISSED" }), url);
    },
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments": (exchange) => {
      const pull = pullOf(exchange);
      const comments = pull.lineComments.filter(({ review }) => visible(exchange, review));
      return paged(exchange, comments, (page) => page.map((comment) => shape.lineComment(comment, pull)));
    },
    "GET /repos/{owner}/{repo}/issues/{issue_number}": (exchange) => {
      const { title, body, comments, url } = issueOf(exchange);
      return { title, body, comments: comments.length, pull_request: findPull(exchange) && { html_url: url } };
    },
    "GET /repos/{owner}/{repo}/issues/{issue_number}/comments": (exchange) => {
      const { comments, url } = issueOf(exchange);
      return paged(exchange, comments, (page) =>
        page.map((comment) => ({ ...shape.issueComment(comment, url), reactions: shape.reactionCounts(comment) })),
      );
    },
    "GET /repos/{owner}/{repo}/issues/{issue_number}/reactions": (exchange) =>
      paged(exchange, pullOf(exchange).reactions.map(shape.reaction)),
    "GET /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions": (exchange) => {
      const comments = github.pulls.flatMap((pull) => pull.comments);
      const { reactions = [] } = found(comments.find(({ id }) => String(id) === exchange.params.comment_id));
      return paged(exchange, reactions.map(shape.reaction));
    },
    "GET /repos/{owner}/{repo}/issues/{issue_number}/events": (exchange) =>
      paged(
        exchange,
        pullOf(exchange).events.map(({ id, at, event }) => ({ id, created_at: at, event })),
      ),
    "GET /repos/{owner}/{repo}/collaborators/{username}/permission": ({ params: { username }, token }) => {
      const asker = github.tokens[token]?.login ?? "";
      if (!github.writers.includes(asker) && !asker.endsWith("[bot]"))
        throw new Reply(403, { message: "Must have push access to view collaborator permission." });
      return {
        permission: github.writers.includes(found(username === "ghost" ? undefined : username)) ? "write" : "read",
      };
    },
    "GET /repos/{owner}/{repo}/commits/{ref}/check-runs": (exchange) => {
      const runs = github.checkRuns.filter(({ commit }) => commit === exchange.params.ref);
      return paged(exchange, runs, (page) => ({
        total_count: runs.length,
        check_runs: page.map((run) => shape.checkRun(run, `${github.url}/${github.name}`)),
      }));
    },
    "GET /repos/{owner}/{repo}/commits/{ref}/statuses": (exchange) => {
      const statuses = github.statuses.filter(({ commit }) => commit === exchange.params.ref).toReversed();
      return paged(
        exchange,
        statuses.map(({ context, state }) => ({
          context,
          state,
          target_url: null,
          creator: shape.user("deployer"),
          updated_at: "2026-01-01T00:00:00Z",
        })),
      );
    },
    "GET /repos/{owner}/{repo}/check-runs/{check_run_id}/annotations": (exchange) =>
      paged(
        exchange,
        runOf(exchange.params.check_run_id).annotations.map(({ path, line, message }) => ({
          path,
          start_line: line,
          message,
          annotation_level: "failure",
        })),
      ),
    "GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs": ({ params }) =>
      runOf(params.job_id).log === undefined
        ? new Reply(410, { message: "Gone" })
        : new Reply(302, undefined, { location: `${github.storageUrl ?? github.url}/storage/${params.job_id}` }),
    "GET /storage/{id}": ({ params }) => runOf(params.id).log,
    ...gitDataRoutes(github),
  };
}
