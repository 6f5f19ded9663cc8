import { UserError } from "../core/errors.ts";
import type { ForgeAddress } from "./forge.ts";

const AONE_HOST = "code.alibaba-inc.com";

/** Hosts that serve git alone, and the host of their pages. */
const WEB_HOSTS: Record<string, string> = {
  "www.github.com": "github.com",
  "ssh.github.com": "github.com",
  "altssh.gitlab.com": "gitlab.com",
  "gitlab.alibaba-inc.com": AONE_HOST,
};

const PULL_PATHS: [ForgeAddress["forge"], RegExp][] = [
  ["github", /^\/([^/]+\/[^/]+)\/pull\/(\d+)(?:[/.]|$)/],
  ["gitlab", /^\/(.+?\/.+?)(?:\/-)?\/merge_requests\/(\d+)(?:[/.]|$)/],
  ["aone", /^\/(.+?\/.+?)\/codereview\/(\d+)(?:\/|$)/],
];

const REPOSITORY = /^(?!.*(?:^|\/)\.\.?(?:\/|$))\w[\w.-]*(?:\/[\w.-]+)+$/;

const CLOUD_API = /\/\/api\.(?=(github|[^./]+\.ghe)\.com(\/|$))/i;

export type Site = Pick<ForgeAddress, "host" | "webUrl">;

export function isRepositoryName(name: string): boolean {
  return REPOSITORY.test(name);
}

export function isPublicHost(host: string): boolean {
  return Object.values(WEB_HOSTS).includes(host);
}

/** From `host`, `host:port` or a URL. */
export function parseSite(text: string): Site {
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UserError(`"${text}" is not a host. Give one such as github.example.com.`);
  const host = WEB_HOSTS[url.host] ?? url.host;
  // The public forges are never spoken to in clear text, however a link was typed.
  return { host, webUrl: `${isPublicHost(host) ? "https:" : url.protocol}//${host}` };
}

export function parsePullUrl(text: string): { address: ForgeAddress; number: number } {
  const site = parseSite(text);
  for (const [forge, pattern] of PULL_PATHS) {
    const [, repository = "", number] = pattern.exec(new URL(text).pathname) ?? [];
    if (isRepositoryName(repository) && (forge === "aone") === (site.host === AONE_HOST))
      return { address: { forge, ...site, repository }, number: Number(number) };
  }
  throw new UserError(
    `${site.webUrl}${new URL(text).pathname} is not a pull request. Its address ends in /pull/N, /-/merge_requests/N or /codereview/N.`,
  );
}

/** Undefined for a remote that is a folder. */
export function parseRemoteUrl(text: string): (Site & { repository: string }) | undefined {
  const scp = /^(?:[^@/]+@)?([^:/]{2,}):(?!\/\/)(.+)$/.exec(text);
  const url = URL.parse(scp ? `ssh://${scp[1]}/${scp[2]}` : text);
  const repository = url?.pathname.replace(/^\/+|(\.git)?\/*$/g, "") ?? "";
  if (!url?.hostname || !isRepositoryName(repository)) return undefined;
  return { ...parseSite(/^https?:$/.test(url.protocol) ? url.origin : url.hostname), repository };
}

/** A remote's address does not say which forge serves it, so any other host counts as GitHub Enterprise. */
export function forgeOfHost(host: string): ForgeAddress["forge"] {
  if (host === AONE_HOST) return "aone";
  return /(^|[.-])gitlab[.-]/.test(host) || host === gitLabTokenSite().host ? "gitlab" : "github";
}

/** The site that `GITLAB_TOKEN` belongs to. */
export function gitLabTokenSite(): Site {
  return parseSite(process.env.GITLAB_HOST || process.env.CI_SERVER_URL || "gitlab.com");
}

/** The site whose API `GITHUB_API_URL` names. */
export function actionsSite(): Site | undefined {
  const { GITHUB_API_URL, GITHUB_SERVER_URL } = process.env;
  if (!GITHUB_API_URL) return undefined;
  return parseSite(GITHUB_SERVER_URL || GITHUB_API_URL.replace(CLOUD_API, "//"));
}

/** An address that is no site's own API (not `api.HOST`, not `HOST/api/v3`) is a proxy for github.com. */
export function usesApiVariable({ webUrl }: Site): boolean {
  const { GITHUB_API_URL = "", GITHUB_SERVER_URL } = process.env;
  const site = actionsSite();
  const proxy = site && !GITHUB_SERVER_URL && !CLOUD_API.test(GITHUB_API_URL) && !/\/api\/v3\/?$/.test(GITHUB_API_URL);
  return webUrl === site?.webUrl || (proxy === true && webUrl === "https://github.com");
}
