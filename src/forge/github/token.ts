import { execa } from "execa";
import { actionsSite, parseSite, type Site, usesApiVariable } from "../address.ts";

const CLOUD_VARIABLES = ["GH_TOKEN", "GITHUB_TOKEN"];
const ENTERPRISE_VARIABLES = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

export interface Credential {
  token?: string;
  /** What to tell the user when the forge refuses us. */
  advice: string;
}

/** A variable's token belongs to one site, so that a link to any other never draws it out. */
export async function findToken(site: Site): Promise<Credential> {
  const { GH_HOST } = process.env;
  const isCloud = site.host === "github.com";
  const variables = [
    ...((actionsSite() ? usesApiVariable(site) : isCloud) ? CLOUD_VARIABLES : []),
    ...(!isCloud && GH_HOST && parseSite(GH_HOST).webUrl === site.webUrl ? ENTERPRISE_VARIABLES : []),
  ];
  const variable = variables.find((name) => process.env[name]?.trim());
  const token = variable ? process.env[variable]?.trim() : await askGh(site);
  if (token) {
    const advice = `The token from ${variable ?? "`gh auth token`"} must be valid and see the repository; to post, it needs \`pull-requests: write\`.`;
    return { token, advice };
  }
  const set =
    variables[0] ?? (isCloud ? "GH_TOKEN with no GITHUB_API_URL" : `GH_HOST=${site.host} and GH_ENTERPRISE_TOKEN`);
  const gitLab = isCloud ? "" : ` If this host runs GitLab, set GITLAB_HOST=${site.host}.`;
  return {
    advice: `No token belongs to ${site.host}: set ${set}, or run \`gh auth login --hostname ${site.host}\`.${gitLab}`,
  };
}

async function askGh({ host, webUrl }: Site): Promise<string | undefined> {
  if (!webUrl.startsWith("https:")) return undefined;
  // With these set, gh would hand them out for any host.
  const env = Object.fromEntries([...CLOUD_VARIABLES, ...ENTERPRISE_VARIABLES].map((name) => [name, undefined]));
  const answer = await execa("gh", ["auth", "token", "--hostname", host], { env, reject: false, timeout: 30_000 });
  return answer.failed ? undefined : answer.stdout.trim();
}
