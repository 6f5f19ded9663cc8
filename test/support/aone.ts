import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parseArgs } from "node:util";
import { HostedPull, HostedRepository, type PullOptions } from "./forge/hosted-repository.ts";
import { type Exchange, found, Loopback, Reply, stamp } from "./forge/loopback.ts";
import type { Files } from "./repository.ts";
import { scratchFolder } from "./scratch.ts";

const TEXT = { type: "string" } as const;
const SWITCH = { type: "boolean" } as const;
const OPTIONS = {
  format: TEXT,
  repo: TEXT,
  mr: TEXT,
  file: TEXT,
  line: TEXT,
  message: TEXT,
  resolved: SWITCH,
  version: SWITCH,
};

/**
 * The executable hands its arguments to the test's process, so that faults are injected as for the other forges.
 * It is bash, which starts far sooner than Node.
 */
const executable = (url: string) => String.raw`#!/usr/bin/env bash
LC_ALL=C
all="$*"
exec 3<>/dev/tcp/127.0.0.1/${new URL(url).port}
printf 'POST /a1 HTTP/1.0\r\nContent-Length: %d\r\n\r\n' $((${"$"}{#all} + 1)) >&3
printf '%s\0' "$@" >&3
read -r _ status _ <&3 || { echo "connection reset" >&2; exit 1; }
while read -r header <&3 && [[ $header != $'\r' ]]; do :; done
[[ $status == 200 ]] && exec cat <&3
cat <&3 >&2
exit 1
`;

class CodeReview extends HostedPull {
  approvers = new Set<string>();
  /** Linked work items, as `repository#N`. */
  closes: string[] = [];
  notes: {
    id: number;
    note: string;
    author: object;
    path?: string;
    line?: number;
    parentNoteId?: number;
    outdated?: boolean;
    closed?: boolean;
  }[] = [];

  get url() {
    return `https://code.alibaba-inc.com/acme/tools/widgets/codereview/${this.number}`;
  }

  comment(user: string, note: string, fields = {}) {
    this.notes.push({ id: stamp().id, note, author: { username: user }, ...fields });
    return this.notes.at(-1);
  }
}

/** An `a1` on PATH, and a real bare repository that Aone's address is rewritten to. */
class AoneStandIn extends Loopback {
  readonly name = "acme/tools/widgets";
  readonly repository: HostedRepository;
  readonly folder = scratchFolder("a1");
  version = "0.1.90";
  /** Undefined when logged out. */
  account: string | undefined = "reviewer";
  pulls: CodeReview[] = [];
  workItems = new Map<string, object>();
  checks: { commit: string; name: string; state: string }[] = [];
  protected routes = { "POST /a1": ({ body }: Exchange) => JSON.stringify(this.run(body) ?? null) };

  constructor(files: Files) {
    super();
    this.repository = new HostedRepository(files);
  }

  get env() {
    return { PATH: `${this.folder}${delimiter}${process.env.PATH}` };
  }

  clone(options?: { depth?: number }) {
    const url = `git@gitlab.alibaba-inc.com:${this.name}.git`;
    const clone = this.repository.clone(url, options);
    clone.git("config", `url.file://${this.repository.bare.root}.insteadOf`, url);
    return clone;
  }

  openPull(options: PullOptions) {
    const number = this.pulls.length + 1;
    this.pulls.push(new CodeReview(this.repository, number, `refs/merge-requests/${number}/head`, options));
    return this.pulls.at(-1);
  }

  addIssue(reference: string, { title = "An issue", body = "", comments = [] as string[] } = {}) {
    const thread = comments.map((content) => ({ author: { name: "reporter" }, content }));
    this.workItems.set(reference.split("#")[1], { subject: title, description: body, comments: thread });
  }

  addCheck(commit: string, { name, conclusion = "running" }: { name: string; conclusion?: string }) {
    this.checks.push({ commit, name, state: conclusion });
  }

  private run(args: string[]) {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true, strict: false });
    if (values.version) return `a1 version ${this.version}`;
    if (!this.account) throw new Reply(401, "Error: not logged in");
    if (values.format !== "json") throw new Reply(400, "Error: only --format json is served");
    const id = (values.mr as string) ?? positionals.find((word) => /^\d+$/.test(word));
    const command = positionals.filter((word) => word !== id).join(" ");
    if (command === "auth whoami") return { account: this.account };
    if (command === "project workitem get") return found(this.workItems.get(id));
    const pull = found(values.repo === this.name ? this.pulls[Number(id) - 1] : undefined);
    const orNull = (items: unknown[]) => (items.length > 0 ? items : null);
    const commands = {
      "repo mr view": () => ({
        mergeRequest: {
          title: pull.title,
          description: pull.body,
          author: { username: pull.author },
          state: "opened",
          targetBranch: "main",
          detailUrl: pull.url,
          sourceBranch: pull.head,
        },
      }),
      "repo mr comment list": () =>
        orNull(pull.notes.filter(({ closed = false }) => closed === Boolean(values.resolved))),
      "repo mr comment create": () => ({
        id: pull.comment(
          this.account,
          values.message as string,
          values.file && { path: values.file, line: Number(values.line) },
        ).id,
      }),
      "repo mr status": () => ({ checks: orNull(this.checks.filter(({ commit }) => commit === pull.head)) }),
      "repo mr workitem list": () => orNull(pull.closes.map((reference) => ({ id: Number(reference.split("#")[1]) }))),
      "repo mr approve": () => void pull.approvers.add(this.account),
    };
    return found(commands[command])();
  }

  protected override parseBody(text: string) {
    return text.split("\0").slice(0, -1);
  }

  protected override isWrite(_method: string, args: string[]) {
    return args[2] === "approve" || args[3] === "create";
  }

  protected apiPath = (path: string) => path;
  protected admit() {}
  protected gitFolder = () => undefined;
}

export async function startAone(files: Files = { "README.md": "# Widgets\n" }) {
  const aone = await new AoneStandIn(files).listen();
  writeFileSync(join(aone.folder, "a1"), executable(aone.url), { mode: 0o755 });
  return aone;
}
