import { z } from "zod";
import { type Job, summariseJobs } from "../ci-state.ts";
import { type Forge, type ForgeAddress, ForgeError, type ForgeTraits, type Pull } from "../forge.ts";
import { readLinkedIssues } from "../linked-issues.ts";
import { toConversation } from "../notes.ts";
import { headMoved, postInParts } from "../post-in-parts.ts";
import { MARK_ROOM } from "../post-mark.ts";
import { openA1 } from "./a1.ts";
import { listDiscussions } from "./discussions.ts";
import { Status, View, WhoAmI, WorkItem, WorkItems } from "./shapes.ts";

const TRAITS: ForgeTraits = {
  name: "Aone Code",
  noun: "merge request",
  // A message is one argument of `a1`, and Linux allows an argument no more.
  maxBody: { size: 131_072 - MARK_ROOM, unit: "bytes" },
  maxComments: 50,
  requestChanges: false,
  oldSideComments: false,
  rangeComments: false,
  postsOnOlderCommit: false,
  amendsOnUpdate: true,
  blockingNote:
    "Aone Code has no request for changes: only unresolved inline discussions block the merge, and its `ai_comment` gate does not see these.",
};

export function openAone(address: ForgeAddress, signal?: AbortSignal): Forge {
  const a1 = openA1(signal);
  const { forge, host, repository } = address;
  const byId = (number: number) => [String(number), "--repo", repository];
  const byFlag = (number: number) => ["--mr", ...byId(number)];
  let account: string | undefined;
  const viewer = async () => (account ??= (await a1(["auth", "whoami"], WhoAmI)).account);

  async function pull(number: number): Promise<Pull> {
    const { mergeRequest: data } = await a1(["repo", "mr", "view", ...byId(number)], View);
    const state = data.state.toLowerCase();
    return {
      ref: { forge, host, repository, number, url: data.detailUrl },
      title: data.title,
      body: data.description,
      author: data.author,
      state: state === "merged" || state === "closed" ? state : "open",
      draft: false,
      head: data.sourceBranch,
      baseBranch: data.targetBranch,
      fromFork: false,
    };
  }

  async function jobs({ ref }: Pull): Promise<Job[]> {
    const { checks } = await a1(["repo", "mr", "status", ...byId(ref.number)], Status);
    return checks.map(({ name, conclusion, result, state, status }) => ({
      name: name || "check",
      result: resultOf(conclusion || result || state || status),
    }));
  }

  return {
    address,
    traits: TRAITS,
    viewer,
    pull,
    fetchSource: async (number) => ({ ref: `refs/merge-requests/${number}/head`, env: {} }),
    conversation: async (number) => toConversation(await listDiscussions(a1, byFlag(number)), await viewer()),
    async linkedIssues(facts, also = []) {
      const items = await a1(["repo", "mr", "workitem", "list", ...byFlag(facts.ref.number)], WorkItems);
      const linked = items.map(({ id }) => ({ repository, number: Number(id) }));
      // Work items are numbered across all of Aone, so a `#12` in the text would name a stranger's.
      return readLinkedIssues({ ...facts, title: "", body: "" }, linked, also, async ({ number }) => {
        const { subject, description, comments } = await a1(["project", "workitem", "get", String(number)], WorkItem);
        const thread = comments.map(({ author, content, body }) => ({ author, body: content || body }));
        return { title: subject, body: description, comments: thread };
      });
    },
    canWrite: async () => false,
    ci: async (facts) => summariseJobs(await jobs(facts)),
    failingJobs: async (facts) =>
      (await jobs(facts))
        .filter(({ result }) => result === "failed")
        .map(({ name }) => ({ name, log: null, annotations: [], failsOnBase: null })),
    async postReview(number, draft) {
      const { head, ref } = await pull(number);
      const write = (body: string, ...place: string[]) =>
        a1(
          ["repo", "mr", "comment", "create", ...byFlag(number), ...place, "--message", body.replaceAll("\0", "")],
          z.unknown(),
        );
      return postInParts(draft, {
        viewer: await viewer(),
        url: ref.url,
        discussions: await listDiscussions(a1, byFlag(number)),
        async begin() {
          // The server checks no anchor: on another head, or the old side, a comment would sit on the wrong line.
          if (head !== draft.commit) throw headMoved(draft.commit, head);
          if (draft.comments.some(({ side }) => side === "old"))
            throw new ForgeError("rejected", "Aone Code takes no comment on a removed line.");
          if (draft.event === "approve") await a1(["repo", "mr", "approve", ...byId(number)], z.unknown());
        },
        writeComment: ({ path, line }, body) => write(body, "--file", path, "--line", String(line)),
        writeSummary: (body) => write(body),
      });
    },
  };
}

/** A word that we do not know is never a pass. */
function resultOf(word: string): Job["result"] {
  if (/^(success(ful)?|succeeded|pass(ed)?|ok)$/i.test(word)) return "passed";
  if (/fail|error|cancel|time.?out/i.test(word)) return "failed";
  return /^(skip(ped)?|neutral)$/i.test(word) ? "skipped" : "pending";
}
