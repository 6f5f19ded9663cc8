import pLimit from "p-limit";
import type { FailingJob } from "../../core/ci.ts";
import { failsOnBase, type Job, logTail, MAX_LOGS } from "../ci-state.ts";
import { unless } from "../failures.ts";
import { type GitLabClient, PAGE } from "./client.ts";
import { showMergeRequest } from "./merge-requests.ts";

const RESULTS: Record<string, Job["result"]> = {
  success: "passed",
  failed: "failed",
  canceled: "failed",
  skipped: "skipped",
  manual: "skipped",
};

interface GitLabJob extends Job {
  url: string;
  /** Of a job that has a log. */
  source?: { project: number; id: number };
}

/** The jobs of the merge request's latest pipeline, which may have run in the fork, without the one we run in. */
export async function headJobs(client: GitLabClient, number: number): Promise<GitLabJob[]> {
  const pipeline = (await showMergeRequest(client, number)).head_pipeline;
  if (!pipeline) return [];
  const jobs = await listJobs(client, pipeline.project_id, pipeline.id);
  // A pipeline can fail with no failing job of its own: bad YAML, a child pipeline, an outside status.
  if (pipeline.status === "failed" && !jobs.some(({ result }) => result === "failed"))
    return [...jobs, { name: "pipeline", result: "failed", url: pipeline.web_url }];
  return jobs;
}

export async function failingJobs(client: GitLabClient, number: number, base?: string): Promise<FailingJob[]> {
  const { api, address } = client;
  const failed = (await headJobs(client, number)).filter(({ result }) => result === "failed");
  const [before] =
    base && failed.length > 0
      ? await api.Pipelines.all(address.repository, { sha: base, perPage: 1, maxPages: 1 })
      : [];
  const baseJobs = before ? await listJobs(client, before.project_id, before.id) : [];
  return pLimit(4).map(failed, async ({ name, url, source }, index) => {
    const download = source && index < MAX_LOGS ? api.Jobs.showLog(source.project, source.id) : undefined;
    const log = download && (await unless(download, "not-found", "forbidden", "unauthenticated", "rejected"));
    return { name, url, log: logTail(log), annotations: [], failsOnBase: failsOnBase(name, baseJobs) };
  });
}

async function listJobs({ api }: GitLabClient, project: number, pipelineId: number): Promise<GitLabJob[]> {
  return (await api.Jobs.all(project, { ...PAGE, pipelineId }))
    .filter(({ id }) => String(id) !== process.env.CI_JOB_ID)
    .map(({ id, name, status, allow_failure, web_url }) => {
      const result = RESULTS[status] ?? "pending";
      return {
        name,
        result: result === "failed" && allow_failure ? "skipped" : result,
        url: web_url,
        source: { project, id },
      };
    });
}
