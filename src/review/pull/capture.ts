import { UserError } from "../../core/errors.ts";
import type { Subject } from "../../core/subject.ts";
import { count } from "../../core/text.ts";
import type { Forge, Pull } from "../../forge/forge.ts";
import { diffCommits } from "../../git/diff.ts";
import { fetchPull, type RemoteAccess } from "../../git/fetch-pull.ts";
import type { Repository } from "../../git/repository.ts";
import { commitMessages } from "../../git/revisions.ts";
import { emptyCommit } from "../../git/snapshot.ts";

export interface CapturedPull extends Pick<Subject, "change" | "trusted" | "intent" | "notes"> {
  /** Absent in light mode. */
  access?: RemoteAccess;
}

/** The pull request's change, from git's own diff with the merge base. */
export async function captureFromGit(
  repo: Repository,
  forge: Forge,
  pull: Pull,
  { remote, signal }: Omit<RemoteAccess, "env">,
): Promise<CapturedPull> {
  const { ref, env } = await forge.fetchSource(pull.ref.number);
  const access = { remote, env, signal };
  // Once it is merged the branch holds the head, and once it is closed the branch may be gone.
  const baseSource = pull.state !== "open" && pull.base ? pull.base : `refs/heads/${pull.baseBranch}`;
  const { head, baseTip, mergeBase: base } = await fetchPull(repo, access, { head: ref, base: baseSource });
  const [files, intent] = await Promise.all([diffCommits(repo, base, head), commitMessages(repo, base, head)]);
  const moved = `${forge.traits.name} names ${pull.head.slice(0, 7)} as the head, but ${ref} is at ${head.slice(0, 7)}, which was reviewed.`;
  return {
    access,
    change: { base, head, whole: false, files },
    trusted: { rules: baseTip, manifest: base },
    intent,
    notes: head === pull.head ? [] : [moved],
  };
}

/** Light mode: the diff as the forge gives it. */
export async function captureFromApi(repo: Repository, forge: Forge, pull: Pull): Promise<CapturedPull> {
  const { number, repository } = pull.ref;
  if (!forge.files) throw new UserError(`${forge.traits.name} gives no diff. Clone ${repository} and run Onus there.`);
  const { files, unlisted } = await forge.files(number);
  if ((await forge.pull(number)).head !== pull.head)
    throw new UserError(`The ${forge.traits.noun} was pushed to while its diff was read. Run the command again.`);
  if (unlisted > 0) {
    files.push({
      path: `(${count(unlisted, "more file")})`,
      status: "modified",
      kind: "source",
      oldLength: 0,
      newLength: 0,
      added: 0,
      deleted: 0,
      hunks: [],
      withheld: `${forge.traits.name} lists no more files`,
    });
  }
  // This clone's rules and settings are another repository's.
  const nothing = await emptyCommit(repo);
  return {
    change: { base: pull.base ?? pull.head, head: pull.head, whole: false, files },
    trusted: { rules: nothing, manifest: nothing },
    intent: [],
    notes: [
      `Light review: only the diff was read, and nothing was run. For a full one, run Onus in a clone of ${repository}.`,
    ],
  };
}
