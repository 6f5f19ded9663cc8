import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { onus } from "../support/cli.ts";
import { makeRepository } from "../support/repository.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startStudio } from "../support/studio.ts";

const repository = makeRepository({ "a.txt": "a\n" });
let studio: Awaited<ReturnType<typeof startStudio>>;
beforeAll(async () => {
  studio = await startStudio(repository.root);
});
afterAll(() => studio.stop());

/** `fetch` would not let us set Host. */
async function send(path: string, headers = {}, body?: string) {
  const sent = request(studio.origin, { path, method: body === undefined ? "GET" : "POST", headers, agent: false });
  const [response] = await once(sent.end(body), "response");
  response.resume();
  return response;
}

const RPC = "/rpc/review_studio.repositories";
const bearer = (token = studio.token) => ({ authorization: `Bearer ${token}` });

test("every request needs the token, our own Host and no foreign Origin", async () => {
  const status = async (...given: Parameters<typeof send>) => (await send(...given)).statusCode;
  expect(await status(RPC, bearer(), "{}")).toBe(200);
  expect(await status(RPC, { ...bearer(), origin: studio.origin }, "")).toBe(200);
  expect(await status(RPC, {}, "{}")).toBe(401);
  expect(await status(RPC, bearer("wrong"), "{}")).toBe(401);
  expect(await status(`${RPC}?token=${studio.token}`, {}, "{}")).toBe(401);
  expect(await status(RPC, { ...bearer(), host: "example.com" }, "{}")).toBe(403);
  for (const origin of ["https://example.com", "null", "http://127.0.0.1:1"]) {
    expect(await status(RPC, { ...bearer(), origin }, "{}")).toBe(403);
  }
  expect(await status("/")).toBe(401);
  expect(await status("/main.js")).toBe(401);
  expect(await status("/..%2fcli.js", bearer())).toBe(404);
});

test("the link's cookie opens the page's files, and no operation", async () => {
  const page = await send(`/?token=${studio.token}`);
  expect(page.headers["content-security-policy"]).toContain("default-src 'none'");
  const cookie = page.headers["set-cookie"][0].split(";")[0];
  expect(cookie).not.toContain(studio.token);
  expect((await send("/main.js", { cookie })).statusCode).toBe(200);
  expect((await send(RPC, { cookie }, "{}")).statusCode).toBe(401);
});

test("bad input is refused with its cause", async () => {
  const commit = repository.git("rev-parse", "HEAD");
  expect((await send(RPC, bearer(), "{")).statusCode).toBe(400);
  expect((await send(RPC, bearer(), JSON.stringify({ text: "x".repeat(2 ** 20) }))).statusCode).toBe(413);
  expect(await studio.call("source", { commit, path: "a.txt" })).toEqual({ lines: ["a"] });
  const refusals = [
    ["source", { commit, path: "../outside.txt" }, /400.*inside the repository/s],
    ["blastRadius", { path: "/outside.txt" }, /400.*inside the repository/s],
    ["change", { target: "../outside" }, /400.*outside the repository/],
    ["image", { name: "../onus.db" }, /400.*snapshot's images/s],
    ["change", { repository: makeRepository({ b: "" }).root }, /404.*lists no repository/],
    ["addRepository", { path: scratchFolder() }, /400.*not inside a git working tree/],
    ["cohorts", { review: "nothing" }, /404.*No review has the id "nothing"/],
    ["watchCohorts", { review: "nothing" }, /404.*No review has the id/],
    ["cohorts", { pr: 7 }, /404.*no review of pull request 7/],
    ["cohorts", { reviw: "a" }, /400.*"reviw"/s],
    ["nothing", {}, /404.*No such page or operation/],
  ] as const;
  for (const [name, input, message] of refusals) await expect(studio.call(name, input)).rejects.toThrow(message);
});

test("a taken port is an error, a restart keeps the token, and --new-token ends it", async () => {
  const taken = await onus(repository.root, ["studio", "--port", String(studio.again.port)]);
  expect(taken).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--port 0") });

  const { token, again } = studio;
  expect((await studio.stop()).exitCode).toBe(0);
  studio = await startStudio(repository.root, again);
  expect(studio.token).toBe(token);
  await studio.stop();
  studio = await startStudio(repository.root, { ...again, args: ["--new-token"] });
  expect((await send(RPC, bearer(token), "{}")).statusCode).toBe(401);
});
