import type { PullRef } from "../core/subject.ts";
import { parseSite } from "./address.ts";
import type { Forge, ForgeAddress } from "./forge.ts";

type Opener = (address: ForgeAddress, signal?: AbortSignal) => Forge | Promise<Forge>;

const FORGES: Record<ForgeAddress["forge"], () => Promise<Opener>> = {
  github: async () => (await import("./github/github.ts")).openGitHub,
  gitlab: async () => (await import("./gitlab/gitlab.ts")).openGitLab,
  aone: async () => (await import("./aone/aone.ts")).openAone,
};

/** Finds the host's token, and asks nothing of the forge yet. */
export async function openForge(address: ForgeAddress, { signal }: { signal?: AbortSignal } = {}): Promise<Forge> {
  return (await FORGES[address.forge]())(address, signal);
}

/** Where a stored review's pull request lives. */
export function addressOf({ forge, host, repository, url }: PullRef): ForgeAddress {
  return { forge, host, repository, webUrl: parseSite(`${new URL(url).protocol}//${host}`).webUrl };
}
