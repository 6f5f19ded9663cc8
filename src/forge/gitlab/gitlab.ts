import { summariseJobs } from "../ci-state.ts";
import { unless } from "../failures.ts";
import type { Forge, ForgeAddress, ForgeTraits } from "../forge.ts";
import { gitCredentials } from "../git-credentials.ts";
import { toConversation } from "../notes.ts";
import { MARK_ROOM } from "../post-mark.ts";
import { failingJobs, headJobs } from "./ci.ts";
import { connect, type GitLabClient } from "./client.ts";
import { listDiscussions } from "./discussions.ts";
import { linkedIssues } from "./issues.ts";
import { listFiles, openPulls, readPull, showMergeRequest } from "./merge-requests.ts";
import { postReview } from "./post-review.ts";

/** The lowest role that can push. */
const DEVELOPER = 30;

const TRAITS: ForgeTraits = {
  name: "GitLab",
  noun: "merge request",
  maxBody: { size: 1_000_000 - MARK_ROOM, unit: "characters" },
  // GitLab.com takes 60 new notes a minute.
  maxComments: 50,
  requestChanges: false,
  oldSideComments: true,
  rangeComments: false,
  suggestionFence: (above) => `suggestion:-${above}+0`,
  postsOnOlderCommit: true,
  amendsOnUpdate: false,
  blockingNote: "On GitLab this blocks the merge only through its open threads, if the project requires them resolved.",
};

export function openGitLab(address: ForgeAddress, signal?: AbortSignal): Forge {
  const client = connect(address, signal);
  return {
    address,
    traits: TRAITS,
    viewer: client.viewer,
    pull: (number) => readPull(client, number),
    fetchSource: async (number) => ({
      ref: `refs/merge-requests/${number}/head`,
      env: gitCredentials(address.webUrl, "oauth2", client.token),
    }),
    files: (number) => listFiles(client, number),
    async conversation(number) {
      const [viewer, { sha }] = await Promise.all([client.viewer(), showMergeRequest(client, number)]);
      return toConversation(await listDiscussions(client, number, sha), viewer);
    },
    linkedIssues: (pull, also = []) => linkedIssues(client, pull, also),
    canWrite: (login) => canWrite(client, login),
    ci: async ({ ref }) => summariseJobs(await headJobs(client, ref.number)),
    failingJobs: ({ ref }, base) => failingJobs(client, ref.number, base),
    postReview: (number, draft) => postReview(client, number, draft),
    async resolveThread(number, id) {
      await client.api.MergeRequestDiscussions.resolve(address.repository, number, id, true);
    },
    openPulls: () => openPulls(client),
  };
}

async function canWrite({ api, address }: GitLabClient, username: string): Promise<boolean> {
  const [user] = await api.Users.all({ username });
  if (!user) return false;
  const member = await unless(
    api.ProjectMembers.show(address.repository, user.id, { includeInherited: true }),
    "not-found",
  );
  return (member?.access_level ?? 0) >= DEVELOPER;
}
