import { ForgeError, type LinkedIssues, type Pull } from "../forge.ts";
import { readLinkedIssues } from "../linked-issues.ts";
import { type GitLabClient, PAGE } from "./client.ts";
import { isPublicRemark } from "./discussions.ts";

export async function linkedIssues({ api }: GitLabClient, pull: Pull, also: readonly string[]): Promise<LinkedIssues> {
  const closed = await api.MergeRequests.allIssuesClosed(pull.ref.repository, pull.ref.number, PAGE as object);
  // One in an outside tracker has no address here.
  const closing = closed.flatMap(({ web_url, iid }) => {
    const repository = /^\/(.+)\/-\/(?:issues|work_items)\/\d+$/.exec(URL.parse(web_url)?.pathname ?? "")?.[1];
    return repository ? [{ repository, number: iid }] : [];
  });
  return readLinkedIssues(pull, closing, also, async ({ repository, number, asked, required }) => {
    const issue = await api.Issues.show(number, { projectId: repository });
    if (issue.confidential && !asked) {
      if (!required) return undefined;
      throw new ForgeError("forbidden", "It is confidential, and a posted review could quote it. --issue reads it.");
    }
    const notes = await api.IssueNotes.all(repository, number, { ...PAGE, sort: "asc" });
    return {
      title: issue.title,
      body: issue.description ?? "",
      comments: notes.filter(isPublicRemark).map(({ author, body }) => ({ author: author?.username ?? "ghost", body })),
    };
  });
}
