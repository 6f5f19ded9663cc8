import type { MergeRequestSchema } from "@gitbeaker/rest";
import type { Pull, PullSummary } from "../forge.ts";
import { listedFile } from "../listed-file.ts";
import { type GitLabClient, PAGE } from "./client.ts";

/** GitLab serves no more diffs a page, and some versions answer 500 when asked for more. */
const DIFF_PAGE = { perPage: 30 };

export function showMergeRequest({ api, address }: GitLabClient, number: number) {
  return api.MergeRequests.show(address.repository, number);
}

export async function readPull(client: GitLabClient, number: number): Promise<Pull> {
  const data = await showMergeRequest(client, number);
  return {
    ...toSummary(client, data),
    body: data.description ?? "",
    state: data.state === "merged" || data.state === "closed" ? data.state : "open",
    headBranch: data.source_branch,
    baseBranch: data.target_branch,
    // Empty until GitLab has prepared a new merge request's diff.
    base: data.diff_refs?.start_sha,
    fromFork: data.source_project_id !== data.target_project_id,
  };
}

export async function openPulls(client: GitLabClient): Promise<PullSummary[]> {
  const query = { ...PAGE, maxPages: 1, state: "opened", orderBy: "updated_at" } as const;
  const listing = await client.api.MergeRequests.all({ projectId: client.address.repository, ...query });
  return listing.map((data) => toSummary(client, data));
}

export async function listFiles(client: GitLabClient, number: number) {
  const [{ changes_count }, listing] = await Promise.all([
    showMergeRequest(client, number),
    client.api.MergeRequests.allDiffs(client.address.repository, number, DIFF_PAGE),
  ]);
  const files = listing.map((file) =>
    listedFile({
      path: file.new_path,
      oldPath: file.renamed_file ? file.old_path : undefined,
      status: file.new_file ? "added" : file.deleted_file ? "deleted" : file.renamed_file ? "renamed" : "modified",
      patch: file.diff,
      // An older GitLab does not say why a diff is empty.
      sameContent: file.diff === "" && file.too_large === false && file.collapsed === false,
    }),
  );
  // Past its limit GitLab counts "1000+", and does not say how many more there are.
  const total = Number.parseInt(changes_count ?? "0", 10) + Number(changes_count?.endsWith("+") ?? false);
  return { files, unlisted: Math.max(0, total - files.length) };
}

function toSummary({ address }: GitLabClient, data: MergeRequestSchema): PullSummary {
  const { forge, host, repository } = address;
  return {
    ref: { forge, host, repository, number: data.iid, url: data.web_url },
    title: data.title,
    author: data.author?.username ?? "ghost",
    draft: data.draft,
    head: data.sha,
  };
}
