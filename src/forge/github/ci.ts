import type { RestEndpointMethodTypes } from "@octokit/rest";
import pLimit from "p-limit";
import type { FailingJob } from "../../core/ci.ts";
import { decodeText } from "../../core/text.ts";
import { failsOnBase, type Job, logTail, MAX_LOGS } from "../ci-state.ts";
import { unless } from "../failures.ts";
import { type GitHubClient, PAGE } from "./client.ts";
import { loginOf } from "./pulls.ts";

type CheckRun = RestEndpointMethodTypes["checks"]["get"]["response"]["data"];

const CONCLUSIONS: Record<string, Job["result"]> = {
  success: "passed",
  neutral: "skipped",
  skipped: "skipped",
  action_required: "pending",
  stale: "pending",
};
const STATES: Record<string, Job["result"]> = { success: "passed", pending: "pending" };

interface GitHubJob extends Job {
  author: string;
  at: string;
  url?: string;
  /** Absent for a commit status. */
  run?: CheckRun;
}

/** A commit's check runs and statuses, without the job that we run in. */
export async function listJobs({ octokit, repo }: GitHubClient, commit: string): Promise<GitHubJob[]> {
  const query = { ...repo, ...PAGE, ref: commit };
  const [runs, statuses] = await Promise.all([
    octokit.paginate(octokit.checks.listForRef, query),
    octokit.paginate(octokit.repos.listCommitStatusesForRef, query),
  ]);
  const own = ownRuns(runs);
  const superseded = (run: CheckRun) =>
    run.conclusion === "cancelled" && runs.some((later) => later.name === run.name && later.id > run.id);
  // Statuses come newest first, with every earlier one of each context.
  const latest = new Map(statuses.toReversed().map((status) => [status.context, status]));
  return [
    ...runs
      .filter((run) => !own.includes(run) && !superseded(run))
      .map((run): GitHubJob => {
        const result = run.conclusion ? (CONCLUSIONS[run.conclusion] ?? "failed") : "pending";
        const at = run.completed_at ?? run.started_at ?? "";
        return { name: run.name, result, author: `${run.app?.slug}[bot]`, at, url: run.html_url ?? undefined, run };
      }),
    ...[...latest.values()].map(
      ({ context, state, target_url, creator, updated_at }): GitHubJob => ({
        name: context,
        author: loginOf(creator),
        at: updated_at,
        result: STATES[state] ?? "failed",
        url: target_url ?? undefined,
      }),
    ),
  ];
}

export async function failingJobs(client: GitHubClient, head: string, base?: string): Promise<FailingJob[]> {
  const failed = (await listJobs(client, head)).filter(({ result }) => result === "failed");
  const baseJobs = (base && failed.length > 0 && (await unless(listJobs(client, base), "not-found", "rejected"))) || [];
  return pLimit(4).map(failed, async ({ name, url, run }, index) => ({
    name,
    url,
    log: run && index < MAX_LOGS ? logTail(await readLog(client, run)) : null,
    annotations: run && index < MAX_LOGS ? await readAnnotations(client, run) : [],
    failsOnBase: failsOnBase(name, baseJobs),
  }));
}

/** A job with a `name:` of its own is not called `GITHUB_JOB`; then every running job of our workflow run may be us. */
function ownRuns(runs: CheckRun[]): CheckRun[] {
  const { GITHUB_RUN_ID, GITHUB_JOB } = process.env;
  const running = runs.filter(
    (run) => run.status === "in_progress" && run.details_url?.includes(`/actions/runs/${GITHUB_RUN_ID}/`),
  );
  const named = running.filter(({ name }) => name === GITHUB_JOB);
  return named.length > 0 ? named : running;
}

/** Logs expire, and need `actions: read`. Another CI's check run may carry its output itself. */
async function readLog({ octokit, repo }: GitHubClient, run: CheckRun): Promise<string | undefined> {
  if (run.app?.slug !== "github-actions") return run.output.text ?? undefined;
  const download = octokit.actions.downloadJobLogsForWorkflowRun({ ...repo, job_id: Number(run.id) });
  const log = (await unless(download, "not-found", "forbidden", "unauthenticated", "rejected", "unreachable"))?.data;
  return log instanceof ArrayBuffer ? decodeText(new Uint8Array(log)) : (log as string | undefined);
}

async function readAnnotations({ octokit, repo }: GitHubClient, run: CheckRun): Promise<FailingJob["annotations"]> {
  if (run.output.annotations_count === 0) return [];
  const query = { ...repo, ...PAGE, check_run_id: Number(run.id) };
  return (await octokit.paginate(octokit.checks.listAnnotations, query))
    .filter(({ annotation_level, path }) => annotation_level === "failure" && path !== ".github")
    .map(({ path, start_line, message }) => ({ path, line: start_line, message: message ?? "" }));
}
