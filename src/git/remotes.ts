import type { Repository } from "./repository.ts";
import { nulSeparated, orUndefined } from "./run-git.ts";

export interface Remote {
  name: string;
  url: string;
}

/** Each remote's address as written, then as `url.*.insteadOf` rewrites it, if that differs. */
export async function listRemotes(repo: Repository): Promise<Remote[]> {
  const listing = await orUndefined(repo.git(["config", "-z", "--get-regexp", "^remote\\..*\\.url$"]));
  const remotes = (listing ? nulSeparated(listing) : []).map(async (record) => {
    const [key = "", written = ""] = record.split("\n");
    const name = key.slice("remote.".length, -".url".length);
    const rewritten = await repo.gitText(["ls-remote", "--get-url", "--", name]);
    return [...new Set([written, rewritten])].map((url) => ({ name, url }));
  });
  return (await Promise.all(remotes)).flat();
}
