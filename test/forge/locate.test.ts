import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { parseSite } from "../../src/forge/address.ts";
import { findToken } from "../../src/forge/github/token.ts";
import { locatePull } from "../../src/forge/locate.ts";
import { openRepository } from "../../src/git/repository.ts";
import { makeRepository } from "../support/repository.ts";
import { scratchFolder } from "../support/scratch.ts";

afterEach(() => vi.unstubAllEnvs());

function setEnvironment(env: Record<string, string>) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
}

async function locate(remotes: Record<string, string>, target: string, host?: string) {
  const clone = makeRepository();
  for (const [name, url] of Object.entries(remotes)) clone.git("remote", "add", name, url);
  const { address, number, remote = "light" } = await locatePull(await openRepository(clone.root), target, host);
  return `${address.forge} ${address.webUrl}/${address.repository} ${number} ${remote}`;
}

const origin = "git@github.com:acme/widgets.git";

test.each([
  [{ origin }, "#12", undefined, "github https://github.com/acme/widgets 12 origin"],
  [
    { origin: "ssh://git@ssh.github.com:443/acme/widgets/" },
    "1",
    undefined,
    "github https://github.com/acme/widgets 1 origin",
  ],
  [
    { origin: "https://me:secret@git.example.com:8443/acme/widgets" },
    "1",
    undefined,
    "github https://git.example.com:8443/acme/widgets 1 origin",
  ],
  [
    { origin: "git@github.com:me/widgets", upstream: origin },
    "1",
    undefined,
    "github https://github.com/acme/widgets 1 upstream",
  ],
  [
    { origin, work: "git@git.example.com:team/widgets" },
    "1",
    "git.example.com",
    "github https://git.example.com/team/widgets 1 work",
  ],
  [{ origin: "work-alias:acme/widgets.git" }, "1", "github.com", "github https://github.com/acme/widgets 1 origin"],
  [{ origin: "git@gitlab.example.com:a/b/c.git" }, "!3", undefined, "gitlab https://gitlab.example.com/a/b/c 3 origin"],
  [
    { origin },
    "http://www.GitHub.com/Acme/Widgets/pull/7/files#diff-1",
    undefined,
    "github https://github.com/Acme/Widgets 7 origin",
  ],
  [
    { origin },
    "https://git.example.com/acme/widgets/pull/7",
    undefined,
    "github https://git.example.com/acme/widgets 7 light",
  ],
  [
    { origin },
    "https://code.example.com/a/b/c/-/merge_requests/7/diffs?x=1",
    undefined,
    "gitlab https://code.example.com/a/b/c 7 light",
  ],
])("%j, %s, --host %s", async (remotes, target, host, expected) => {
  expect(await locate(remotes, target, host)).toBe(expected);
});

test("GITHUB_REPOSITORY says what origin is, on the site of GITHUB_API_URL", async () => {
  setEnvironment({ GITHUB_REPOSITORY: "acme/widgets", GITHUB_API_URL: "https://api.github.com" });
  expect(await locate({ origin: "/srv/mirror" }, "5")).toBe("github https://github.com/acme/widgets 5 origin");
  setEnvironment({ GITHUB_API_URL: "https://git.example.com/api/v3" });
  expect(await locate({ origin: "/srv/mirror" }, "5")).toBe("github https://git.example.com/acme/widgets 5 origin");
  expect(await locate({ origin: "/srv/mirror" }, "https://github.com/acme/widgets/pull/5")).toMatch(
    /github\.com.* light/,
  );
});

test.each([
  [{ origin: "../folder" }, "1", undefined, /No remote of this clone is on a forge/],
  [{ origin }, "0", undefined, /No pull request can have/],
  [{ origin }, "99999999999999999999", undefined, /No pull request can have/],
  [{ origin }, "https://github.com/acme/widgets/issues/1", undefined, /is not a pull request/],
  [{ origin }, "https://github.com/acme/widgets/pull/1", "git.example.com", /Drop --host/],
  [{ origin }, "1", "not a host", /is not a host/],
])("%j, %s, --host %s is refused", async (remotes, target, host, words) => {
  await expect(locate(remotes, target, host)).rejects.toThrow(words);
});

test("each token belongs to one site, and gh is asked without them", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "gh"), '#!/bin/sh\necho "gh:$4$GH_TOKEN$GH_ENTERPRISE_TOKEN"\n', { mode: 0o755 });
  setEnvironment({
    PATH: folder + delimiter + process.env.PATH,
    GH_TOKEN: "first",
    GITHUB_TOKEN: "second",
    GH_ENTERPRISE_TOKEN: "third",
  });
  const tokens = () =>
    Promise.all(
      ["github.com", "git.example.com", "http://git.example.com"].map(
        async (host) => (await findToken(parseSite(host))).token,
      ),
    );
  expect(await tokens()).toEqual(["first", "gh:git.example.com", undefined]);
  setEnvironment({ GH_TOKEN: "", GH_HOST: "git.example.com" });
  expect(await tokens()).toEqual(["second", "third", undefined]);
  setEnvironment({ GITHUB_API_URL: "https://git.example.com/api/v3" });
  expect(await tokens()).toEqual(["gh:github.com", "second", undefined]);
});

test("an SSH alias of a public forge is seen through", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "ssh"), '#!/bin/sh\nprintf "user git\\nhostname ssh.github.com\\n"\n', { mode: 0o755 });
  setEnvironment({ PATH: folder + delimiter + process.env.PATH });
  expect(await locate({ origin: "git@work:acme/widgets.git" }, "1")).toBe(
    "github https://github.com/acme/widgets 1 origin",
  );
});
