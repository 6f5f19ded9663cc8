import { isFailure } from "../failures.ts";
import { type DraftComment, ForgeError, type PostResult, type ReviewDraft } from "../forge.ts";
import { headMoved, postInParts } from "../post-in-parts.ts";
import { type GitLabClient, PAGE } from "./client.ts";
import { listDiscussions } from "./discussions.ts";
import { showMergeRequest } from "./merge-requests.ts";

export async function postReview(client: GitLabClient, number: number, draft: ReviewDraft): Promise<PostResult> {
  const { api, address } = client;
  const viewer = await client.viewer();
  if (!viewer) throw new ForgeError("unauthenticated", `Posting needs a token. ${client.advice}`);
  const { sha: head, web_url: url } = await showMergeRequest(client, number);
  const versions = await api.MergeRequests.allDiffVersions(address.repository, number, PAGE as object);
  const version = versions.find(({ head_commit_sha }) => head_commit_sha === draft.commit);
  const commits = { baseSha: version?.base_commit_sha, startSha: version?.start_commit_sha, headSha: draft.commit };
  const discussions = `projects/${encodeURIComponent(address.repository)}/merge_requests/${number}/discussions`;
  return postInParts(draft, {
    viewer,
    url,
    discussions: await listDiscussions(client, number, head),
    async begin() {
      if (!version || (draft.event === "approve" && head !== draft.commit)) throw headMoved(draft.commit, head);
      if (draft.event !== "comment") await setApproval(client, number, viewer, draft);
    },
    // Sent as JSON: Gitbeaker's own method builds a form, which garbles a path that holds `&`.
    writeComment: (comment, body) =>
      api.requester.post(discussions, { body: { body, position: { ...commits, ...position(comment) } } }),
    writeSummary: (body) => api.MergeRequestNotes.create(address.repository, number, body),
  });
}

/** An added line has only a new number, a removed one only an old number, and an unchanged one needs both. */
function position({ path, oldPath = path, side, line, oldLine }: DraftComment) {
  const lines = side === "old" ? { oldLine: line } : { newLine: line, oldLine };
  return { positionType: "text", newPath: path, oldPath, ...lines };
}

/** GitLab answers 401 both to a second approval and to one that its rules forbid, so we look first. Too low a role gets 403. */
async function setApproval({ api, address }: GitLabClient, number: number, viewer: string, draft: ReviewDraft) {
  const approvals = api.MergeRequestApprovals;
  const { approved_by = [] } = await approvals.showConfiguration(address.repository, { mergerequestIId: number });
  const approved = approved_by.some(({ user }) => user.username === viewer);
  if (approved === (draft.event === "approve")) return;
  if (approved) return approvals.unapprove(address.repository, number);
  await approvals.approve(address.repository, number, { sha: draft.commit }).catch((error: unknown) => {
    if (!isFailure(error, "unauthenticated", "forbidden")) throw error;
    throw new ForgeError("event-refused", `${address.host} does not let ${viewer} approve this merge request.`);
  });
}
