import { summariseJobs } from "../ci-state.ts";
import { unless } from "../failures.ts";
import type { Forge, ForgeAddress, ForgeTraits } from "../forge.ts";
import { gitCredentials } from "../git-credentials.ts";
import { MARK_ROOM } from "../post-mark.ts";
import { readActivity } from "./activity.ts";
import { failingJobs, listJobs } from "./ci.ts";
import { connect, type GitHubClient } from "./client.ts";
import { readConversation, resolveThread } from "./conversation.ts";
import { linkedIssues } from "./issues.ts";
import { postReview, withdrawBlock } from "./post-review.ts";
import { publishFiles } from "./publish-files.ts";
import { getPull, listFiles, openPulls, toPull } from "./pulls.ts";

const TRAITS: ForgeTraits = {
  name: "GitHub",
  noun: "pull request",
  maxBody: { size: 65_536 - MARK_ROOM, unit: "characters" },
  // GitHub publishes no number, but large reviews trip its secondary rate limit. reviewdog settled on 30.
  maxComments: 30,
  requestChanges: true,
  oldSideComments: true,
  rangeComments: true,
  suggestionFence: () => "suggestion",
  postsOnOlderCommit: true,
  amendsOnUpdate: false,
};

export async function openGitHub(address: ForgeAddress, signal?: AbortSignal): Promise<Forge> {
  const client = await connect(address, signal);
  return {
    address,
    traits: TRAITS,
    viewer: client.viewer,
    pull: async (number) => toPull(client, await getPull(client, number)),
    fetchSource: async (number) => ({
      ref: `refs/pull/${number}/head`,
      env: gitCredentials(address.webUrl, "x-access-token", client.token),
    }),
    files: (number) => listFiles(client, number),
    conversation: (number) => readConversation(client, number),
    linkedIssues: (pull, also = []) => linkedIssues(client, pull, also),
    canWrite: (login) => canWrite(client, login),
    ci: async ({ head }) => summariseJobs(await listJobs(client, head)),
    failingJobs: ({ head }, base) => failingJobs(client, head, base),
    postReview: (number, draft) => postReview(client, number, draft),
    withdrawBlock: (number, reason) => withdrawBlock(client, number, reason),
    resolveThread: (_number, id) => resolveThread(client, id),
    publishFiles: (target, files) => publishFiles(client, target, files),
    activity: (number) => readActivity(client, number),
    openPulls: () => openPulls(client),
  };
}

/** `permission` folds the finer roles: maintain is `write`, and triage is `read`. */
async function canWrite({ octokit, repo }: GitHubClient, username: string): Promise<boolean> {
  const reply = await unless(octokit.repos.getCollaboratorPermissionLevel({ ...repo, username }), "not-found");
  return ["admin", "write"].includes(reply?.data.permission ?? "none");
}
