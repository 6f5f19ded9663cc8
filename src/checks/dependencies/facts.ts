import { type DependencyDiff, describeDependency } from "../../core/dependency.ts";
import { count, shorten } from "../../core/text.ts";

const MOST_LISTED = 12;
const LONGEST_ENTRY = 240;

/** One statement a lockfile: direct changes and warnings by name, the rest as a number. */
export function dependencyFact({ path, changes, error }: DependencyDiff): string {
  if (error) return `${path} changed, but its dependency changes are unknown: ${error}`;
  const listed = changes.filter(({ direct, warnings }) => direct || warnings.length > 0).slice(0, MOST_LISTED);
  const entries = listed.map((change) => shorten(describeDependency(change), LONGEST_ENTRY));
  const rest = changes.slice(listed.length);
  if (rest.length > 0)
    entries.push(count(rest.length, rest.some(({ direct }) => direct) ? "more change" : "transitive change"));
  return `Dependencies in ${path}: ${entries.join("; ")}.`;
}
