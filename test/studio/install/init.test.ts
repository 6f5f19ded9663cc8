import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { load } from "js-yaml";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { fingerprint } from "../../../src/core/text.ts";
import { onus } from "../../support/cli.ts";
import { makeRepository } from "../../support/repository.ts";
import { scratchFolder } from "../../support/scratch.ts";

const init = (cwd, args, home = scratchFolder()) => onus(cwd, ["init", ...args], { env: { HOME: home } });
const states = ({ json }) => json.files.map(({ state }) => state);
const ALL = ["claude", "codex", "qwen", "gemini", "cursor", "ci", "--json"];

test("each file goes to its documented place, and a file that the user has touched is kept", async () => {
  const repository = makeRepository({ "src/a.js": "" });
  const { json } = await init(join(repository.root, "src"), ALL);
  const paths = json.files.map(({ path }) => relative(repository.root, path));
  const [claude, codex, qwen, gemini, cursor, ci] = paths;
  expect(paths).toEqual([
    ".claude/skills/review/SKILL.md",
    ".agents/skills/review/SKILL.md",
    ".qwen/skills/review/SKILL.md",
    ".gemini/commands/review.toml",
    ".cursor/skills/review/SKILL.md",
    ".github/workflows/onus.yml",
  ]);
  expect(load(repository.read(claude).split("---")[1])).toEqual({ name: "review", description: expect.any(String) });
  expect(parse(repository.read(gemini)).prompt).toMatch(
    /onus review --model host.*post comments.*fix these issues.*\{\{args\}\}/s,
  );
  expect(load(repository.read(ci))).toHaveProperty("jobs.review");

  const edited = repository.read(claude).replace("long time-out", "very long time-out");
  repository.write({
    [claude]: edited,
    [codex]: `\ufeff${repository.read(codex).replaceAll("\n", "\r\n")}`,
    [qwen]: `Older\n<!-- Written by onus init (${fingerprint(["Older"])}) -->\n`,
    [cursor]: null,
    ".cursor/commands/review.md": "Mine",
  });
  const again = await init(repository.root, ALL);
  expect([again.exitCode, ...states(again)]).toEqual([
    1,
    "kept",
    "unchanged",
    "updated",
    "unchanged",
    "kept",
    "unchanged",
  ]);
  expect(states(await init(repository.root, ["claude", "--force", "--dry-run", "--json"]))).toEqual(["replaced"]);
  expect(repository.read(claude)).toBe(edited);
  expect((await init(repository.root, ["claude", "--force"])).stdout).toContain(`replaced ${claude}`);
  expect(repository.read(claude)).toBe(repository.read(qwen));
});

test("with no target it installs for the agents in use, and --global needs no repository", async () => {
  const home = scratchFolder();
  expect((await init(home, ["--global"], home)).stderr).toContain("No coding agent was found");
  mkdirSync(join(home, ".codex"));
  expect((await init(home, ["--global", "--name", "onus"], home)).stdout).toMatch(/^Codex: created .*Type \$onus\.$/);
  expect(existsSync(join(home, ".agents/skills/onus/SKILL.md"))).toBe(true);
});

test("a repository's link cannot aim it elsewhere", async () => {
  const { root } = makeRepository();
  const elsewhere = scratchFolder();
  symlinkSync(elsewhere, join(root, ".claude"));
  expect((await init(root, ["claude", "--force"])).exitCode).toBe(1);
  expect(readdirSync(elsewhere)).toEqual([]);
});
