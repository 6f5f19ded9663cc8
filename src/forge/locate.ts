import { UserError } from "../core/errors.ts";
import { listRemotes, type Remote } from "../git/remotes.ts";
import type { Repository } from "../git/repository.ts";
import {
  actionsSite,
  forgeOfHost,
  isPublicHost,
  isRepositoryName,
  parsePullUrl,
  parseRemoteUrl,
  parseSite,
  usesApiVariable,
} from "./address.ts";
import type { ForgeAddress } from "./forge.ts";
import { siteOfAlias } from "./ssh-alias.ts";

/** In a fork's clone, pull requests live in `upstream`. Other remotes follow these. */
const PREFERRED_REMOTES = ["upstream", "origin"];
const MAX_NUMBER = 2 ** 31 - 1;

export interface RepositoryLocation {
  address: ForgeAddress;
  /** The remote of this clone that is that repository. Absent for another repository: its review runs light. */
  remote?: string;
}

export interface PullLocation extends RepositoryLocation {
  number: number;
}

/** `123`, `#123`, `!123` or a URL. */
export function isPullTarget(target: string): boolean {
  return /^([#!]?\d+$|https?:\/\/)/i.test(target);
}

/** Asks nothing of the network. `repo` is undefined outside a clone, and `host` is `--host`. */
export async function locatePull(repo: Repository | undefined, target: string, host?: string): Promise<PullLocation> {
  if (!isPullTarget(target)) throw new UserError(`"${target}" is not a pull request. Give its number or its URL.`);
  const location = target.includes("://")
    ? await locateUrl(repo, target, host)
    : { ...(await locateRepository(repo, host)), number: Number(target.replace(/^[#!]/, "")) };
  if (location.number < 1 || location.number > MAX_NUMBER)
    throw new UserError(`No pull request can have the number in "${target}". Check it.`);
  return location;
}

/** The repository that a bare number refers to. */
export async function locateRepository(repo: Repository | undefined, host?: string): Promise<RepositoryLocation> {
  const candidates = await cloneLocations(repo);
  const site = host ? parseSite(host) : undefined;
  const [first] = candidates;
  if (!first)
    throw new UserError(
      `${repo ? "No remote of this clone is on a forge" : "This folder is not a clone"}. Give the pull request's URL, or set GITHUB_REPOSITORY to OWNER/NAME.`,
    );
  if (!site) return first;
  // With no remote on that host, the remote's own host is an SSH alias or a mirror.
  const { address, remote } = candidates.find((candidate) => candidate.address.host === site.host) ?? first;
  return { address: { ...address, ...site, forge: forgeOfHost(site.host) }, remote };
}

async function locateUrl(repo: Repository | undefined, url: string, host?: string): Promise<PullLocation> {
  const { address, number } = parsePullUrl(url);
  if (host && parseSite(host).host !== address.host)
    throw new UserError(`The URL is on ${address.host}, but --host says ${host}. Drop --host.`);
  const hostname = ({ webUrl }: ForgeAddress) => new URL(webUrl).hostname;
  // An SSH remote does not tell the port of the pages.
  const remote = (await cloneLocations(repo)).find(
    (candidate) =>
      (hostname(candidate.address) === hostname(address) || [candidate.address, address].every(usesApiVariable)) &&
      candidate.address.repository.toLowerCase() === address.repository.toLowerCase(),
  )?.remote;
  if (address.forge === "aone" && !remote)
    throw new UserError(`Aone Code is reviewed from inside a clone. Clone ${address.repository} and run Onus there.`);
  return { address, number, remote };
}

async function cloneLocations(repo: Repository | undefined): Promise<RepositoryLocation[]> {
  const remotes = repo ? await listRemotes(repo) : [];
  const rank = (name: string) => (PREFERRED_REMOTES.includes(name) ? PREFERRED_REMOTES.indexOf(name) : Infinity);
  const ranked = remotes.toSorted((a, b) => rank(a.name) - rank(b.name) || 0);
  const locations = (await Promise.all(ranked.map(remoteLocation))).filter((location) => location !== undefined);
  const repository = process.env.GITHUB_REPOSITORY;
  if (!repository) return locations;
  if (!isRepositoryName(repository)) throw new UserError(`GITHUB_REPOSITORY is "${repository}". Set it to OWNER/NAME.`);
  const site = actionsSite() ?? locations.find(({ remote }) => remote === "origin")?.address ?? parseSite("github.com");
  const remote = remotes.find(({ name }) => name === "origin")?.name;
  return [{ address: { ...site, forge: "github", repository }, remote }, ...locations];
}

async function remoteLocation({ name, url }: Remote): Promise<RepositoryLocation | undefined> {
  const parsed = parseRemoteUrl(url);
  if (!parsed) return undefined;
  const aliased = /^https?:/i.test(url) || isPublicHost(parsed.host) ? undefined : await siteOfAlias(parsed.host);
  const place = { ...parsed, ...aliased };
  return { address: { forge: forgeOfHost(place.host), ...place }, remote: name };
}
