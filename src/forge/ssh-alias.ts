import { isPublicHost, parseSite, type Site } from "./address.ts";

/** The public forge that a `Host` of the user's SSH settings stands for. `ssh -G` only prints settings. */
export async function siteOfAlias(alias: string): Promise<Site | undefined> {
  const { execa } = await import("execa");
  const { stdout = "" } = await execa("ssh", ["-G", "--", alias], { reject: false, input: "", timeout: 5000 });
  const hostname = /^hostname ([\w.-]+)$/m.exec(stdout)?.[1];
  const site = hostname ? parseSite(hostname) : undefined;
  return site && isPublicHost(site.host) ? site : undefined;
}
