import type { LinkedIssues, Pull } from "../forge.ts";
import { type IssueReference, readLinkedIssues } from "../linked-issues.ts";
import { type GitHubClient, PAGE, pullConnection, splitRepository } from "./client.ts";
import { loginOf } from "./pulls.ts";

export async function linkedIssues(client: GitHubClient, pull: Pull, also: readonly string[]): Promise<LinkedIssues> {
  const { octokit } = client;
  const closing = client.token ? await closingIssues(client, pull.ref.number) : [];
  const linked = await readLinkedIssues(pull, closing, also, async ({ repository, number }) => {
    const issue = { ...splitRepository(repository), issue_number: number };
    const { data } = await octokit.issues.get(issue);
    if (data.pull_request) return undefined;
    const comments =
      data.comments > 0 ? await octokit.paginate(octokit.issues.listComments, { ...issue, ...PAGE }) : [];
    return {
      title: data.title,
      body: data.body ?? "",
      comments: comments.map(({ user, body }) => ({ author: loginOf(user), body: body ?? "" })),
    };
  });
  if (!client.token) linked.unreadable.push({ reference: "closing issues", reason: client.advice });
  return linked;
}

async function closingIssues(client: GitHubClient, number: number): Promise<IssueReference[]> {
  type Node = { number: number; repository: { nameWithOwner: string } };
  const fields = "number repository { nameWithOwner }";
  const nodes = await pullConnection<Node>(client, number, "closingIssuesReferences", fields);
  return nodes.map((node) => ({ number: node.number, repository: node.repository.nameWithOwner }));
}
