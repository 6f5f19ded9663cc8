import { posix } from "node:path";
import type { ChangedFile } from "../../core/change.ts";
import { groupBy } from "../../core/collections.ts";
import type { Link } from "./links.ts";

const LAYOUT_FOLDER = /^(__\w+__|tests?|specs?|unit|src|lib|main|\.)$/i;

export function stemOf({ path, kind }: Pick<ChangedFile, "path" | "kind">): string {
  const name = posix.basename(path).replace(/(?<=.)\..*$/, "");
  return (kind === "test" ? name.replace(/^test[_-]|[_-](unit)?(test|spec)$|(Tests?|IT)$/, "") : name).toLowerCase();
}

/** `src/a/b.ts` and `test/a/b.test.ts` have one place. */
function place({ path }: ChangedFile): string {
  const folders = posix.dirname(path).split("/");
  return folders.filter((folder) => !LAYOUT_FOLDER.test(folder)).join("/");
}

function sole<Item>(items: Item[] | undefined): Item | undefined {
  return items?.length === 1 ? items[0] : undefined;
}

/** The changed source file that each test is about: its namesake, else the one that it uses most, or lies beside. */
export function testSubjects(
  tests: ChangedFile[],
  sources: ChangedFile[],
  links: Link[],
): Map<ChangedFile, ChangedFile> {
  const byPlace = groupBy(sources, place);
  const fullName = (file: ChangedFile) => `${place(file)}/${stemOf(file)}`;
  const byFullName = groupBy(sources, fullName);
  const byStem = groupBy(sources, stemOf);
  const usedBy = groupBy(
    links.filter(({ used }) => used.kind === "source"),
    ({ user }) => user,
  );
  const subjects = new Map<ChangedFile, ChangedFile>();
  for (const test of tests) {
    const used = usedBy.get(test)?.map((link) => link.used) ?? [];
    const subject =
      used.find((file) => stemOf(file) === stemOf(test)) ??
      byFullName.get(fullName(test))?.[0] ??
      used[0] ??
      (place(test) ? sole(byPlace.get(place(test))) : undefined) ??
      sole(byStem.get(stemOf(test)));
    if (subject) subjects.set(test, subject);
  }
  return subjects;
}
