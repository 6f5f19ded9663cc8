import type { Files } from "../../repository.ts";
import { HostedRepository, type PullOptions } from "../hosted-repository.ts";
import { type Exchange, found, Loopback, Reply, stamp } from "../loopback.ts";
import { GitHubPull, type IssueComment } from "./pull.ts";
import { gitHubRoutes } from "./routes.ts";
import { checkAgainstSchemas } from "./schema-check.ts";

interface CheckInput {
  name: string;
  /** Absent while it runs. */
  conclusion?: "success" | "failure" | "neutral" | "cancelled" | "skipped" | "timed_out";
  app?: string;
  workflowRun?: number;
  title?: string;
  text?: string;
  log?: string;
  annotations?: { path: string; line: number; message: string }[];
}
export type CheckRun = CheckInput & ReturnType<typeof stamp> & { commit: string };

/** GitHub on loopback, serving `acme/widgets` over its API and over git's HTTP protocol. */
export class GitHubStandIn extends Loopback {
  readonly name = "acme/widgets";
  readonly repository: HostedRepository;
  readonly repositories = new Map<string, HostedRepository>();
  /** When false, reading needs no token. */
  private = true;
  tokens: Record<string, { login: string; readOnly?: boolean; mayApprove?: boolean; mayPush?: boolean }> = {
    "reviewer-token": { login: "reviewer" },
    "author-token": { login: "author" },
    "stranger-token": { login: "stranger" },
    "read-only-token": { login: "reviewer", readOnly: true },
    "actions-token": { login: "github-actions[bot]", mayApprove: false, mayPush: false },
  };
  writers = ["reviewer", "maintainer", "author"];
  pulls: GitHubPull[] = [];
  issues = new Map<string, { title: string; body: string; url: string; comments: IssueComment[] }>();
  checkRuns: CheckRun[] = [];
  statuses: { commit: string; context: string; state: "success" | "pending" | "failure" | "error" }[] = [];
  /** The other host that log downloads are redirected to. */
  storageUrl?: string;
  protected routes = gitHubRoutes(this);

  constructor(files: Files) {
    super();
    this.repository = this.addRepository(this.name, files);
  }

  /** What `onus` needs to reach this server as `reviewer`. */
  get env() {
    return { GITHUB_API_URL: `${this.url}/api/v3`, GH_TOKEN: "reviewer-token" };
  }

  addRepository(name: string, files: Files = { "README.md": "" }) {
    return this.repositories.set(name, new HostedRepository(files)).get(name);
  }

  repositoryOf({ params }: Exchange) {
    return found(this.repositories.get(`${params.owner}/${params.repo}`));
  }

  clone(options?: { depth?: number }) {
    return this.repository.clone(`${this.url}/${this.name}.git`, options);
  }

  openPull(options: PullOptions) {
    const number = this.pulls.length + 1;
    this.pulls.push(new GitHubPull(this.repository, number, `${this.url}/${this.name}/pull/${number}`, options));
    return this.pulls.at(-1);
  }

  /** `reference` is `owner/name#N`. */
  addIssue(reference: string, { title = "An issue", body = "", comments = [] as string[] } = {}) {
    const url = `${this.url}/${reference.replace("#", "/issues/")}`;
    const thread = comments.map((text) => ({ ...stamp(), user: "reporter", body: text }));
    this.issues.set(reference, { title, body, url, comments: thread });
  }

  addCheck(commit: string, check: CheckInput) {
    this.checkRuns.push({ ...stamp(), commit, ...check });
    return this.checkRuns.at(-1);
  }

  override async close() {
    await super.close();
    checkAgainstSchemas(this.exchanges);
  }

  protected apiPath(path: string) {
    return path.replace(/^\/api(\/v3|(?=\/graphql$))/, "");
  }

  protected admit({ token, write, route }: Exchange) {
    const account = this.tokens[token];
    if (token && !account) throw new Reply(401, { message: "Bad credentials" });
    if (!account && write) throw new Reply(401, { message: "Requires authentication" });
    if (!account && this.private && route.includes("/repos/")) throw new Reply(404, { message: "Not Found" });
    if (write && account.readOnly && route !== "POST /graphql")
      throw new Reply(403, { message: "Resource not accessible by integration" });
  }

  protected gitFolder(repository: string, token?: string) {
    return this.tokens[token] || !this.private ? this.repositories.get(repository)?.bare.root : undefined;
  }
}
