import { posix } from "node:path";
import type { ChangedFile } from "../../core/change.ts";
import { groupBy } from "../../core/collections.ts";
import type { Graphs } from "../changed-symbols.ts";
import { isCovered } from "../impact.ts";
import { isImportedByPackage } from "../symbols.ts";
import { AFFECTED, type Link, RIPPLE } from "./links.ts";
import { testSubjects } from "./test-subjects.ts";

export interface Group {
  files: ChangedFile[];
  /** Why the files are together, when the graph is not the reason. */
  fallback?: "no-graph" | "not-covered" | "unlinked";
}

/** About what one person holds in mind. Tests come on top. */
const MAX_LINKED_FILES = 15;
const HUB_NEIGHBOURS = 4;
const HUB_IMPORTERS = 25;
/** More unlinked files than this in one folder are listed together. */
const MAX_SINGLES = 3;

/** Files that many changed files use, that use many, or that much of the repository imports. */
function findHubs(sources: ChangedFile[], links: Link[], { head }: Graphs): Set<ChangedFile> {
  const crowded = (["user", "used"] as const).flatMap((end) =>
    [...groupBy(links, (link) => link[end])].flatMap(([file, own]) => (own.length >= HUB_NEIGHBOURS ? [file] : [])),
  );
  return new Set([
    ...crowded,
    ...sources.filter(({ path }) => !isImportedByPackage(path) && (head?.edgesTo(path).length ?? 0) >= HUB_IMPORTERS),
  ]);
}

/** Joins along the strongest links first, so that a group too large to read breaks at its weakest. */
function linkSources(sources: ChangedFile[], links: Link[], graphs: Graphs): ChangedFile[][] {
  const groups = new Map(sources.map((file) => [file, [file]]));
  const groupOf = (file: ChangedFile) => groups.get(file) as ChangedFile[];
  const join = ({ user, used }: Link, most = MAX_LINKED_FILES): boolean => {
    const [small, large] = [groupOf(user), groupOf(used)].sort((a, b) => a.length - b.length) as [
      ChangedFile[],
      ChangedFile[],
    ];
    if (small === large || small.length + large.length > most) return false;
    for (const file of small) groups.set(file, large);
    large.push(...small);
    return true;
  };
  const hubs = findHubs(sources, links, graphs);
  const isLoner = (file: ChangedFile) => !hubs.has(file) && groupOf(file).length === 1;

  for (const link of links) if (!hubs.has(link.user) && !hubs.has(link.used)) join(link);
  // A hub takes the files that changed only for its sake: its updated callers and its own helpers.
  for (const link of links) {
    const follower = hubs.has(link.used) ? link.user.status !== "added" && link.user : hubs.has(link.user) && link.used;
    if (follower && link.strength === RIPPLE && isLoner(follower)) join(link, Infinity);
  }
  // Each hub then sides with one neighbour, and so bridges none.
  const undecided = new Set(hubs);
  for (const link of links) {
    if (link.strength < AFFECTED || groupOf(link.user) === groupOf(link.used)) continue;
    const hub = [link.used, link.user].find((file) => undecided.has(file));
    if (hub && join(link)) undecided.delete(hub);
  }
  return [...new Set(groups.values())];
}

function folderOf({ kind, path }: ChangedFile): string {
  return kind === "docs" ? "" : posix.dirname(path);
}

export function groupFiles(files: ChangedFile[], links: Link[], graphs: Graphs): Group[] {
  const sources = files.filter(({ kind }) => kind === "source");
  const covered = sources.filter((file) => isCovered(file, graphs));
  const sourceLinks = links.filter(({ user, used }) => user.kind === "source" && used.kind === "source");
  const linked = linkSources(covered, sourceLinks, graphs);
  const subjects = testSubjects(
    files.filter(({ kind }) => kind === "test"),
    sources,
    links,
  );
  const tested = new Set(subjects.values());
  const singles = linked.flatMap((group) => (group.length === 1 && !tested.has(group[0] as ChangedFile) ? group : []));
  const crowd = new Set([...groupBy(singles, folderOf).values()].filter(({ length }) => length > MAX_SINGLES).flat());

  const groups: Group[] = linked.filter(([first]) => !crowd.has(first as ChangedFile)).map((files) => ({ files }));
  const placed = new Set(groups.flatMap((group) => group.files));
  const rest = files.filter((file) => !placed.has(file) && !subjects.has(file));
  for (const folder of groupBy(rest, folderOf).values()) {
    const known = folder.some((file) => isCovered(file, graphs));
    groups.push({ files: folder, fallback: !graphs.head ? "no-graph" : known ? "unlinked" : "not-covered" });
  }
  const homes = new Map(groups.flatMap((group) => group.files.map((file) => [file, group])));
  for (const [test, subject] of subjects) homes.get(subject)?.files.push(test);
  return groups;
}
