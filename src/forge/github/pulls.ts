import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { FileStatus } from "../../core/change.ts";
import type { Pull, PullSummary } from "../forge.ts";
import { listedFile } from "../listed-file.ts";
import { type GitHubClient, PAGE } from "./client.ts";

type Pulls = RestEndpointMethodTypes["pulls"];
type PullData = Pulls["get"]["response"]["data"];

const STATUSES: Record<string, FileStatus> = {
  added: "added",
  copied: "added",
  removed: "deleted",
  renamed: "renamed",
};
const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

/** A deleted account is null. */
export function loginOf(user: { login?: string } | null | undefined): string {
  return user?.login ?? "ghost";
}

export async function getPull({ octokit, repo }: GitHubClient, number: number): Promise<PullData> {
  return (await octokit.pulls.get({ ...repo, pull_number: number })).data;
}

export function toPull(client: GitHubClient, data: PullData): Pull {
  return {
    ...toSummary(client, data),
    body: data.body ?? "",
    state: data.merged_at ? "merged" : data.state,
    headBranch: data.head.ref,
    baseBranch: data.base.ref,
    base: data.base.sha,
    // The head's repository is null once the fork is deleted.
    fromFork: data.head.repo?.full_name !== data.base.repo.full_name,
  };
}

export async function openPulls(client: GitHubClient): Promise<PullSummary[]> {
  const query = { ...client.repo, ...PAGE, state: "open", sort: "updated", direction: "desc" } as const;
  return (await client.octokit.pulls.list(query)).data.map((data) => toSummary(client, data));
}

export async function listFiles(client: GitHubClient, number: number) {
  const { octokit, repo } = client;
  const [pull, listing] = await Promise.all([
    getPull(client, number),
    octokit.paginate(octokit.pulls.listFiles, { ...repo, ...PAGE, pull_number: number }),
  ]);
  // A withheld file counts 0 changes too, so a rename is pure only if the listing accounts for every changed line.
  const complete = listing.reduce((sum, file) => sum + file.changes, 0) === pull.additions + pull.deletions;
  const files = listing.map((file) =>
    listedFile({
      path: file.filename,
      oldPath: file.status === "renamed" ? file.previous_filename : undefined,
      status: STATUSES[file.status] ?? "modified",
      patch: file.patch,
      sameContent: file.changes === 0 && ((complete && file.status === "renamed") || file.sha === EMPTY_BLOB),
    }),
  );
  return { files, unlisted: Math.max(0, pull.changed_files - files.length) };
}

function toSummary({ address }: GitHubClient, data: PullData | Pulls["list"]["response"]["data"][number]): PullSummary {
  const { forge, host, repository } = address;
  return {
    ref: { forge, host, repository, number: data.number, url: data.html_url },
    title: data.title,
    author: loginOf(data.user),
    draft: data.draft ?? false,
    head: data.head.sha,
  };
}
