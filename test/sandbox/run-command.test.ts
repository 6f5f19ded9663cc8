import { execSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { shellWord } from "../../src/core/text.ts";
import { refusalToRun } from "../../src/sandbox/permission.ts";
import { runSandboxed } from "../../src/sandbox/run-command.ts";
import { readInside, writeInside } from "../../src/sandbox/tree-files.ts";
import { lacks } from "../support/programs.ts";
import { makeRepository, TestRepository } from "../support/repository.ts";
import { breakBubblewrap } from "../support/sandbox.ts";
import { scratchFolder } from "../support/scratch.ts";

afterEach(() => void vi.unstubAllEnvs());

const checkout = makeRepository({ "a.txt": "a" });
const repo = { root: checkout.root, commonDir: join(checkout.root, ".git") };
const run = (command, more = {}) =>
  runSandboxed({ repo, folder: scratchFolder("tree"), command, timeoutMs: 60_000, ...more });

async function serve(text) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    response.end(text);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

describe.skipIf(lacks("bwrap", "curl"))("in bubblewrap", () => {
  test("reads no token, though it can use a toolchain in the home folder", async () => {
    const home = new TestRepository(scratchFolder("user")).write({
      ".netrc": "SECRET",
      ".tool/credentials.toml": "SECRET",
      ".tool/lib/data": "toolchain data",
      ".tool/bin/placeholder": "",
    }).root;
    checkout.write({ ".env": "SECRET" }).git("config", "http.extraheader", "SECRET");
    vi.stubEnv("HOME", home);
    vi.stubEnv("PATH", `${home}/.tool/bin:${process.env.PATH}`);
    vi.stubEnv("GH_TOKEN", "SECRET");
    const files = [".netrc", ".tool/credentials.toml", ".tool/lib/data"].map((name) => join(home, name));
    const { output } = await run(`env; cat ${files.join(" ")} ${repo.root}/.env ${repo.commonDir}/config`);
    expect(output).toContain("toolchain data");
    expect(output).not.toContain("SECRET");
  });

  test("writes only inside its tree", async () => {
    const [folder, shown] = [scratchFolder("tree"), scratchFolder("shown")];
    await run(`echo x > mine; echo x > ${shown}/file; echo x > ${repo.root}/a.txt`, { folder, readable: [shown] });
    expect(existsSync(join(folder, "mine"))).toBe(true);
    expect(existsSync(join(shown, "file"))).toBe(false);
    expect(checkout.read("a.txt")).toBe("a");
  });

  test("has no network, but for the user's registry while installing", async () => {
    const [registry, other] = [await serve("a package"), await serve("other data")];
    vi.stubEnv("npm_config_registry", registry.url.replace("//", "//user:SECRET@"));
    vi.stubEnv("no_proxy", "127.0.0.1");
    const command = [registry, other].map(({ url }) => `curl -s ${url}; curl -s --proxytunnel ${url}`).join("; ");
    await run(command);
    expect(registry.requests).toEqual([]);
    const { output } = await run(`${command}; env`, { network: "registries" });
    expect(output).toContain("a packagea package");
    expect(output).toContain(`refused connections to ${new URL(other.url).host}`);
    expect(output).not.toContain("SECRET");
    expect(other.requests).toEqual([]);
  });

  test("installs through the user's proxy and a saved .npmrc, and sees neither password", async () => {
    const [registry, proxy] = [await serve("direct"), await serve("by proxy")];
    const npmrc = join(scratchFolder(), ".npmrc");
    writeFileSync(npmrc, `\ufeffregistry=${registry.url}\r\n//127.0.0.1/:_authToken=SECRET\r\n`);
    vi.stubEnv("npm_config_userconfig", npmrc);
    vi.stubEnv("http_proxy", proxy.url.replace("//", "//user:SECRET@"));
    vi.stubEnv("no_proxy", "none");
    const { output } = await run(`curl -s ${registry.url}; env; cat ~/.npmrc`, { network: "registries" });
    expect(output).toContain("by proxy");
    expect(output).not.toContain("SECRET");
    expect(proxy.requests[0].headers["proxy-authorization"]).toBe(`Basic ${btoa("user:SECRET")}`);
  });
});

describe.each(["bubblewrap", "none"])("with isolation %s", (isolation) => {
  test.skipIf(lacks("bwrap"))("nothing outlives its limits", async () => {
    if (isolation === "none") breakBubblewrap();
    const mark = `sleep 20.${process.pid}`;
    expect(await run(`${mark} & ${mark}`, { timeoutMs: 500 })).toMatchObject({ exitCode: null, stopped: "time" });
    expect(await run(`${mark} & echo ${shellWord("it's")} >&2; exit 3`)).toMatchObject({
      exitCode: 3,
      output: "it's\n",
    });
    await expect(run(mark, { signal: AbortSignal.timeout(300) })).rejects.toThrow(/abort/);
    expect(await run("yes")).toMatchObject({ exitCode: null, stopped: "output" });
    await expect.poll(() => execSync("ps -A -o args").toString()).not.toContain(mark);
  });
});

test("with no sandbox, only the user's own build runs unasked", async () => {
  breakBubblewrap();
  const ask = (mode, own, author) => refusalToRun({ options: { run: mode }, subject: { own } }, author);
  expect(await ask("sandboxed", true, "repository")).toBeUndefined();
  expect(await ask("trusted", false, "model")).toBeUndefined();
  expect((await ask("sandboxed", true, "model")).reason).toMatch(/a model wrote.*No permissions/);
  expect((await ask("sandboxed", false, "repository")).remedy).toMatch(/user namespaces.*--trust/);
  expect((await ask("never", true, "repository")).reason).toContain("--no-run");
});

test("no path or link leads a read or a write out of the tree", async () => {
  const [folder, outside] = [scratchFolder("tree"), scratchFolder("outside")];
  writeFileSync(join(outside, "file"), "kept");
  symlinkSync(outside, join(folder, "folder"));
  symlinkSync(join(outside, "file"), join(folder, "link"));
  for (const path of ["folder/file", "../file", join(outside, "file")]) {
    expect(await readInside(folder, path)).toBeUndefined();
    await expect(writeInside(folder, [{ path, content: "x" }])).rejects.toThrow("outside the tree");
  }
  expect(await readInside(folder, "link")).toBeUndefined();
  await writeInside(folder, [{ path: "link", content: "x" }]);
  expect(readFileSync(join(outside, "file"), "utf8")).toBe("kept");
});
