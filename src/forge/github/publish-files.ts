import { UserError } from "../../core/errors.ts";
import { isRepositoryName } from "../address.ts";
import { isFailure, unless } from "../failures.ts";
import type { Forge } from "../forge.ts";
import { type GitHubClient, splitRepository } from "./client.ts";

const ATTEMPTS = 3;

/** Only the last request moves the branch, and only forward, so an interrupted call leaves nothing in sight. */
export async function publishFiles(
  { octokit: { git }, address }: GitHubClient,
  ...[{ repository, branch, message }, files]: Parameters<NonNullable<Forge["publishFiles"]>>
): Promise<Record<string, string>> {
  if (!isRepositoryName(repository)) throw new UserError(`"${repository}" is not a repository. Write OWNER/NAME.`);
  const repo = splitRepository(repository);
  const entries: { path: string; sha: string; mode: "100644"; type: "blob" }[] = [];
  for (const { path, bytes } of files) {
    const { data } = await git.createBlob({
      ...repo,
      content: Buffer.from(bytes).toString("base64"),
      encoding: "base64",
    });
    entries.push({ path, sha: data.sha, mode: "100644", type: "blob" });
  }

  async function commitEntries(attempt: number): Promise<string> {
    const parent = (await unless(git.getRef({ ...repo, ref: `heads/${branch}` }), "not-found"))?.data.object.sha;
    const before = parent && (await git.getCommit({ ...repo, commit_sha: parent })).data.tree.sha;
    const tree = (await git.createTree({ ...repo, base_tree: before, tree: entries })).data.sha;
    if (parent && tree === before) return parent;
    const { sha } = (await git.createCommit({ ...repo, message, tree, parents: parent ? [parent] : [] })).data;
    try {
      if (parent) await git.updateRef({ ...repo, ref: `heads/${branch}`, sha });
      else await git.createRef({ ...repo, ref: `refs/heads/${branch}`, sha });
      return sha;
    } catch (error) {
      // Another job moved the branch meanwhile.
      if (attempt < ATTEMPTS && isFailure(error, "rejected")) return commitEntries(attempt + 1);
      throw error;
    }
  }

  const folder = `${address.webUrl}/${repository}/raw/${await commitEntries(1)}`;
  return Object.fromEntries(
    files.map(({ path }) => [path, `${folder}/${path.split("/").map(encodeURIComponent).join("/")}`]),
  );
}
