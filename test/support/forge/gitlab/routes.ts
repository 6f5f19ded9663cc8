import { type Exchange, found, paged, Reply, type Routes } from "../loopback.ts";
import type { MergeRequest } from "./merge-request.ts";
import type { GitLabStandIn } from "./stand-in.ts";

const MR = "/projects/{id}/merge_requests/{iid}";
const PROJECT_ID = 7;
const MAX_DIFFS_A_PAGE = 30;
const DEVELOPER = 30;
const MAX_PATCH_BYTES = 200 * 1024;

export function gitLabRoutes(gitlab: GitLabStandIn): Routes {
  const pullOf = ({ params }: Exchange) =>
    found(params.id === gitlab.name ? gitlab.pulls[Number(params.iid) - 1] : undefined);
  const issueOf = ({ params }: Exchange) => found(gitlab.issues.get(`${params.id}#${params.iid}`));
  const login = ({ token }: Exchange) => gitlab.tokens[token].login;
  const pipeline = (commit: string) => {
    const jobs = gitlab.jobs.filter((job) => job.commit === commit);
    const failed = jobs.some(({ status, allow_failure }) => status === "failed" && !allow_failure);
    return jobs[0] && { id: jobs[0].id, project_id: PROJECT_ID, status: failed ? "failed" : "running" };
  };
  const jobOf = (id: string) => found(gitlab.jobs.find((job) => job.id === Number(id)));
  const summary = (pull: MergeRequest) => ({
    iid: pull.number,
    web_url: pull.url,
    title: pull.title,
    description: pull.body || null,
    author: { username: pull.author },
    state: "opened",
    draft: pull.draft,
    sha: pull.head,
    source_branch: pull.branch,
    target_branch: "main",
    source_project_id: PROJECT_ID + Number(pull.fork),
    target_project_id: PROJECT_ID,
  });
  return {
    "GET /user": (exchange) => ({ username: login(exchange) }),
    "GET /users": ({ url }) => [{ id: Object.keys(gitlab.members).indexOf(url.searchParams.get("username")) }],
    "GET /projects/{id}/members/all/{user}": ({ params }) => ({
      access_level: found(Object.values(gitlab.members)[Number(params.user)]),
    }),
    "GET /projects/{id}/merge_requests": (exchange) => paged(exchange, gitlab.pulls.toReversed().map(summary)),
    [`GET ${MR}`]: (exchange) => {
      const pull = pullOf(exchange);
      const [{ base_commit_sha: base_sha, start_commit_sha: start_sha }] = pull.versions();
      return {
        ...summary(pull),
        diff_refs: { base_sha, start_sha, head_sha: pull.head },
        changes_count: String(pull.diff().length),
        head_pipeline: pipeline(pull.head) ?? null,
      };
    },
    [`GET ${MR}/versions`]: (exchange) => paged(exchange, pullOf(exchange).versions()),
    [`GET ${MR}/diffs`]: (exchange) => {
      if (Number(exchange.url.searchParams.get("per_page")) > MAX_DIFFS_A_PAGE)
        throw new Reply(500, { message: "500 Internal Server Error" });
      return paged(
        exchange,
        pullOf(exchange)
          .diff()
          .map(({ path, oldPath, status, patch = "" }) => ({
            old_path: oldPath,
            new_path: path,
            new_file: status === "A",
            deleted_file: status === "D",
            renamed_file: status === "R",
            diff: patch.length > MAX_PATCH_BYTES ? "" : patch,
            too_large: patch.length > MAX_PATCH_BYTES,
            collapsed: false,
          })),
      );
    },
    [`GET ${MR}/discussions`]: (exchange) => paged(exchange, pullOf(exchange).currentDiscussions()),
    [`POST ${MR}/discussions`]: (exchange) =>
      new Reply(201, pullOf(exchange).comment(login(exchange), exchange.body.body, exchange.body.position)),
    [`POST ${MR}/notes`]: (exchange) =>
      new Reply(201, pullOf(exchange).comment(login(exchange), exchange.body.body).notes[0]),
    [`PUT ${MR}/discussions/{discussion}`]: (exchange) => {
      const discussion = found(pullOf(exchange).discussions.find(({ id }) => id === exchange.params.discussion));
      discussion.notes[0].resolved = exchange.url.searchParams.get("resolved") === "true";
      return discussion;
    },
    [`GET ${MR}/approvals`]: (exchange) => ({
      approved_by: pullOf(exchange).approvers.map((username) => ({ user: { username } })),
    }),
    [`POST ${MR}/approve`]: (exchange) => {
      const pull = pullOf(exchange);
      if (gitlab.members[login(exchange)] < DEVELOPER) throw new Reply(403, { message: "403 Forbidden" });
      if (exchange.body.sha !== pull.head)
        throw new Reply(409, { message: "SHA does not match HEAD of source branch" });
      if ([pull.author, ...pull.approvers].includes(login(exchange)))
        throw new Reply(401, { message: "401 Unauthorized" });
      pull.approvers.push(login(exchange));
      return new Reply(201, {});
    },
    [`POST ${MR}/unapprove`]: (exchange) => {
      const pull = pullOf(exchange);
      const own = found(pull.approvers.find((name) => name === login(exchange)));
      pull.approvers = pull.approvers.filter((name) => name !== own);
      return new Reply(201, {});
    },
    [`GET ${MR}/closes_issues`]: (exchange) =>
      paged(
        exchange,
        pullOf(exchange).closes.map((reference) => ({
          iid: Number(reference.split("#")[1]),
          web_url: `${gitlab.url}/${reference.replace("#", "/-/issues/")}`,
        })),
      ),
    "GET /projects/{id}/issues/{iid}": (exchange) => ({ ...issueOf(exchange), notes: undefined }),
    "GET /projects/{id}/issues/{iid}/notes": (exchange) => {
      const { notes } = issueOf(exchange);
      return paged(exchange, exchange.url.searchParams.get("sort") === "asc" ? notes : notes.toReversed());
    },
    "GET /projects/{id}/pipelines": ({ url }) => [pipeline(url.searchParams.get("sha")) ?? []].flat(),
    "GET /projects/{id}/pipelines/{pipeline}/jobs": (exchange) =>
      paged(
        exchange,
        gitlab.jobs.filter(({ commit }) => commit === jobOf(exchange.params.pipeline).commit),
      ),
    "GET /projects/{id}/jobs/{job}/trace": ({ params }) => found(jobOf(params.job).log),
  };
}
