import { numberedLines } from "../../../../src/core/change.ts";
import { HostedPull, type HostedRepository, type PullOptions } from "../hosted-repository.ts";
import { Reply, stamp } from "../loopback.ts";

const MAX_NOTE = 1_000_000;

type Position = Record<string, string | number | undefined>;

export const note = (user: string, body: string, extra = {}) => {
  const { id, at } = stamp();
  return { id, body, author: { username: user }, created_at: at, system: false, ...extra };
};

export class MergeRequest extends HostedPull {
  approvers: string[] = [];
  /** As `group/project#N`. */
  closes: string[] = [];
  discussions: { id: string; notes: (ReturnType<typeof note> & { position?: Position; resolved?: boolean })[] }[] = [];
  private readonly history: { head_commit_sha: string; base_commit_sha: string; start_commit_sha: string }[] = [];

  constructor(
    repository: HostedRepository,
    number: number,
    readonly url: string,
    options: PullOptions,
  ) {
    super(repository, number, `refs/merge-requests/${number}/head`, options);
    this.versions();
  }

  /** One for each push, newest first. */
  versions() {
    if (this.history[0]?.head_commit_sha !== this.head)
      this.history.unshift({
        head_commit_sha: this.head,
        base_commit_sha: this.mergeBase(),
        start_commit_sha: this.base,
      });
    return this.history;
  }

  /** A push carries a position along if it leaves that file alone. */
  currentDiscussions() {
    const blob = (commit, path) => this.diff(commit).find((file) => file.path === path)?.blob;
    for (const { position } of this.discussions.flatMap(({ notes }) => notes))
      if (position && blob(position.head_sha, position.new_path) === blob(this.head, position.new_path))
        position.head_sha = this.head;
    return this.discussions;
  }

  comment(user: string, body: string, position?: Position) {
    if (!body.trim() || body.length > MAX_NOTE) throw new Reply(400, { message: { note: ["is blank or too long"] } });
    if (position && !this.hasLine(position))
      throw new Reply(400, { message: '400 Bad request - Note {:line_code=>["must be a valid line code"]}' });
    const first = note(user, body, position && { position, resolved: false });
    this.discussions.push({ id: `d${first.id}`, notes: [first] });
    return this.discussions.at(-1);
  }

  private hasLine({ position_type, base_sha, start_sha, head_sha, old_path, new_path, old_line, new_line }: Position) {
    const version = this.versions().find(({ head_commit_sha }) => head_commit_sha === head_sha);
    if (position_type !== "text" || !version) return false;
    if (version.base_commit_sha !== base_sha || version.start_commit_sha !== start_sha) return false;
    return this.diff(version.head_commit_sha)
      .find(({ path, oldPath }) => path === new_path && oldPath === old_path)
      ?.hunks.flatMap(numberedLines)
      .some(
        (line) =>
          (line.sign === "+" ? undefined : line.old) === old_line &&
          (line.sign === "-" ? undefined : line.new) === new_line,
      );
  }
}
