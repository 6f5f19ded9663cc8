import { posix } from "node:path";
import { groupBy } from "../../core/collections.ts";

const NOT_THE_PROJECT =
  /(^|\/)(node_modules|(site|dist)-packages|hostedtoolcache|\.cargo|\.rustup|\.pub-cache|pkg\/mod)\/|^\/(rustc|usr\/(local\/)?(go|lib))\/|^\/.*\/lib\/python3[^/]*\/|^(node|dart):/;
/** Where GitHub's runners put the checkout. */
const WORKSPACE = /^.*?\/(work|_work|__w|a)\/([^/]+)\/\2\//;

/** Finds the repository's file that a path in a log stands for; undefined when there is none, or several fit. */
export type Locate = (printed: string) => string | undefined;

export function pathLocator(paths: Iterable<string>): Locate {
  const byName = groupBy(paths, (path) => posix.basename(path));
  const known = new Map<string, string | undefined>();
  return (printed) => {
    if (!known.has(printed)) known.set(printed, locate(printed, byName));
    return known.get(printed);
  };
}

function locate(printed: string, byName: Map<string, string[]>): string | undefined {
  const path = posix.normalize(printed.replaceAll("\\", "/").replace(/^file:\/\//, "")).replace(/^(\.\.\/)+/, "");
  if (NOT_THE_PROJECT.test(path)) return undefined;
  const namesakes = byName.get(posix.basename(path)) ?? [];
  const inWorkspace = path.replace(WORKSPACE, "");
  if (namesakes.includes(inWorkspace)) return inWorkspace;
  if (inWorkspace !== path) return undefined;
  // The job ran in a subfolder, so the log holds the end of the path; or it holds more, from the machine's root.
  const longer = namesakes.filter((candidate) => candidate.endsWith(`/${path}`));
  if (longer.length > 0) return longer.length === 1 ? longer[0] : undefined;
  return namesakes.filter((candidate) => path.endsWith(`/${candidate}`)).sort((a, b) => b.length - a.length)[0];
}
