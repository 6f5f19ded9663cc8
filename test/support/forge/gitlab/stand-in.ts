import type { Files } from "../../repository.ts";
import { HostedRepository, type PullOptions } from "../hosted-repository.ts";
import { type Exchange, Loopback, Reply, stamp } from "../loopback.ts";
import { MergeRequest, note } from "./merge-request.ts";
import { gitLabRoutes } from "./routes.ts";

const STATUSES = { success: "success", failure: "failed" };

/** GitLab on loopback, serving `acme/tools/widgets`. */
export class GitLabStandIn extends Loopback {
  readonly name = "acme/tools/widgets";
  readonly repository: HostedRepository;
  tokens = {
    "reviewer-token": { login: "reviewer" },
    "author-token": { login: "author" },
    "reporter-token": { login: "reporter" },
    "read-only-token": { login: "reviewer", readOnly: true },
  };
  /** Access levels: 20 reports, 30 develops, 40 maintains. */
  members = { reviewer: 30, author: 30, maintainer: 40, reporter: 20 };
  pulls: MergeRequest[] = [];
  issues = new Map<string, { title: string; description: string; notes: object[]; confidential?: boolean }>();
  jobs: { id: number; commit: string; name: string; status: string; allow_failure?: boolean; log?: string }[] = [];
  protected routes = gitLabRoutes(this);

  constructor(files: Files) {
    super();
    this.repository = new HostedRepository(files);
  }

  get env() {
    return { GITLAB_HOST: this.url, GITLAB_TOKEN: "reviewer-token" };
  }

  clone(options?: { depth?: number }) {
    return this.repository.clone(`${this.url}/${this.name}.git`, options);
  }

  openPull(options: PullOptions) {
    const number = this.pulls.length + 1;
    this.pulls.push(
      new MergeRequest(this.repository, number, `${this.url}/${this.name}/-/merge_requests/${number}`, options),
    );
    return this.pulls.at(-1);
  }

  addIssue(reference: string, { title = "An issue", body = "", comments = [] as string[] } = {}) {
    const notes = [
      note("reporter", "changed the description", { system: true }),
      ...comments.map((text) => note("reporter", text)),
    ];
    this.issues.set(reference, { title, description: body, notes });
  }

  addCheck(
    commit: string,
    { name, conclusion, log }: { name: string; conclusion?: "success" | "failure"; log?: string },
  ) {
    this.jobs.push({ id: stamp().id, commit, name, status: STATUSES[conclusion] ?? "running", log });
    return this.jobs.at(-1);
  }

  protected apiPath(path: string) {
    return path.replace(/^\/api\/v4/, "");
  }

  protected admit({ token, write }: Exchange) {
    if (!this.tokens[token]) throw new Reply(401, { message: "401 Unauthorized" });
    if (write && this.tokens[token].readOnly) throw new Reply(403, { error: "insufficient_scope" });
  }

  protected gitFolder(repository: string, token?: string) {
    return this.tokens[token] && repository === this.name ? this.repository.bare.root : undefined;
  }
}
