import { parseHunks } from "../../../src/core/change.ts";
import { type Files, makeRepository, TestRepository } from "../repository.ts";
import { scratchFolder } from "../scratch.ts";
import { stamp } from "./loopback.ts";

export interface PullOptions {
  files: Files;
  title?: string;
  body?: string;
  author?: string;
  /** Its branch is not pushed here, so only the pull request's ref reaches it. */
  fork?: boolean;
  draft?: boolean;
}

/** A real bare repository, and `work`, the clone in which the authors commit. */
export class HostedRepository {
  readonly bare = new TestRepository(scratchFolder("bare"));
  readonly work: TestRepository;

  constructor(files: Files) {
    this.bare.git("init", "--quiet", "--bare", "--initial-branch=main");
    this.work = makeRepository(files);
    this.work.git("push", "--quiet", this.bare.root, "main");
  }

  /** Moves `main` ahead. */
  pushBase(files: Files) {
    this.work.git("checkout", "--quiet", "main");
    const commit = this.work.commit(files, "Move the base");
    this.work.git("push", "--quiet", this.bare.root, "main");
    return commit;
  }

  /** A reviewer's clone whose `origin` is `url`. */
  clone(url: string, { depth }: { depth?: number } = {}) {
    const clone = new TestRepository(scratchFolder("clone"));
    clone.git("clone", "--quiet", ...(depth ? [`--depth=${depth}`] : []), `file://${this.bare.root}`, ".");
    clone.git("remote", "set-url", "origin", url);
    return clone;
  }
}

export class HostedPull {
  readonly branch: string;
  title: string;
  body: string;
  author: string;
  fork: boolean;
  draft: boolean;
  head = "";
  /** The base branch's tip at the last push, as forges record it. */
  base = "";
  pushedAt = "";
  private readonly diffs = new Map<string, ReturnType<HostedPull["readDiff"]>>();

  constructor(
    readonly repository: HostedRepository,
    readonly number: number,
    readonly ref: string,
    { files, title = "Change things", body = "", author = "author", fork = false, draft = false }: PullOptions,
  ) {
    this.branch = `topic-${number}`;
    [this.title, this.body, this.author, this.fork, this.draft] = [title, body, author, fork, draft];
    repository.work.git("branch", this.branch, "main");
    this.push(files);
  }

  /** Adds a commit, and returns the new head. */
  push(files: Files) {
    return this.rewrite((work) => work.commit(files));
  }

  rebase() {
    return this.rewrite((work) => work.git("rebase", "--quiet", "main"));
  }

  /** Runs `edit` on the branch, and force-pushes what it leaves. */
  rewrite(edit: (work: TestRepository) => unknown) {
    const { work, bare } = this.repository;
    work.git("checkout", "--quiet", this.branch);
    edit(work);
    work.git("push", "--quiet", "--force", bare.root, `HEAD:${this.ref}`, ...(this.fork ? [] : [this.branch]));
    this.pushedAt = stamp().at;
    [this.head, this.base] = work.git("rev-parse", "HEAD", "main").split("\n");
    return this.head;
  }

  /** Oldest first, each followed by its parents. */
  commits() {
    return this.repository.bare
      .git("rev-list", "--reverse", "--parents", `${this.base}..${this.head}`)
      .split("\n")
      .map((line) => line.split(" "));
  }

  mergeBase(commit = this.head) {
    return this.repository.bare.git("merge-base", "main", commit);
  }

  /** What the forge shows for the pull request at a commit. */
  diff(commit = this.head) {
    if (!this.diffs.has(commit)) this.diffs.set(commit, this.readDiff(commit));
    return this.diffs.get(commit);
  }

  private readDiff(commit: string) {
    const range = ["diff-tree", "-r", "-M", this.mergeBase(commit), commit];
    const fields = this.repository.bare.git(...range, "--raw", "-z").split("\0");
    const patches = `${this.repository.bare.git(...range, "-p")}\n`.split(/^diff --git /m).slice(1);
    return patches.map((text) => {
      const [, , , blob, status] = fields.shift().split(" ");
      const oldPath = fields.shift();
      const path = status[0] === "R" ? fields.shift() : oldPath;
      const patch = text.includes("\n@@ ") ? text.slice(text.indexOf("\n@@ ") + 1, -1) : undefined;
      return { path, oldPath, status: status[0], blob, patch, hunks: parseHunks(patch ?? "") };
    });
  }
}
