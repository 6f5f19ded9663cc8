import type { PullRef } from "../core/subject.ts";
import { parseSite } from "./address.ts";
import type { Forge, ForgeAddress } from "./forge.ts";

type Opener = (address: ForgeAddress, signal?: AbortSignal) => Promise<Forge>;

const FORGES: Partial<Record<ForgeAddress["forge"], () => Promise<Opener>>> = {
  github: async () => (await import("./github/github.ts")).openGitHub,
};

/** Finds the host's token, and asks nothing of the forge yet. */
export async function openForge(address: ForgeAddress, { signal }: { signal?: AbortSignal } = {}): Promise<Forge> {
  const load = FORGES[address.forge];
  if (!load) throw new Error(`No client for ${address.forge}`);
  return (await load())(address, signal);
}

/** Where a stored review's pull request lives. */
export function addressOf({ forge, host, repository, url }: PullRef): ForgeAddress {
  return { forge, host, repository, webUrl: parseSite(`${new URL(url).protocol}//${host}`).webUrl };
}
