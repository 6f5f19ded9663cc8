import { onTestFinished, vi } from "vitest";
import type { ReviewRequest } from "../../../src/core/request.ts";
import { parseLedger } from "../../../src/forge/ledger.ts";
import { readMark } from "../../../src/forge/post-mark.ts";
import { type PostOptions, postReview } from "../../../src/review/pull/post/post.ts";
import { review } from "../../../src/review/start.ts";
import { openWorkspace } from "../../../src/store/workspace.ts";
import { onus } from "../../support/cli.ts";
import { startGitHub } from "../../support/github.ts";
import { claim, type Reply, type Seen, startModel } from "../../support/model.ts";

/** A file of numbered lines, with some replaced. */
export function numbered(length: number, replaced: Record<number, string> = {}) {
  return Array.from({ length }, (_, index) => `${replaced[index + 1] ?? `line number ${index + 1}`}\n`).join("");
}

/** A finder's answer: a critical for each added `bug_…` line of its diff, and a suggestion for each `smell_…`. */
function markedLines({ role, shared }: Seen): Reply {
  if (role !== "finder") return undefined;
  const findings = shared.split(/^(?=## F\d+ )/m).flatMap((file) => {
    const path = /^## F\d+ (\S+)/.exec(file)?.[1];
    return [...file.matchAll(/^\+((bug|smell)_\w+)$/gm)].map(([, word, kind]) =>
      claim(path, word, {
        title: word,
        summary: word,
        scenario: `${word}_fails`,
        severity: kind === "bug" ? "critical" : "suggestion",
      }),
    );
  });
  return { findings: findings.slice(0, 50) };
}

export function isRuling({ fields }: Seen) {
  return fields.includes("earlier");
}

export function ruleEarlier({ lens }: Seen, ruling: object) {
  const ids = [...lens.matchAll(/^## (f-\w+)/gm)].map(([, id]) => id);
  return { answer: { earlier: ids.map((id) => ({ id, reason: "Followed it.", ...ruling })) } };
}

export function ledgerOf({ body }: { body: string }) {
  return parseLedger(readMark(body, true).body);
}

/** A forge with one pull request, a clone of it, and a model whose `script` a test may swap. */
export async function pullScene(base, pullOptions, start = startGitHub) {
  const forge = await start(base);
  const scene = {
    forge,
    pull: forge.openPull(pullOptions),
    clone: forge.clone(),
    script: (_seen: Seen): Reply | Promise<Reply> => undefined,
    model: await startModel(async (seen) => (await scene.script(seen)) ?? markedLines(seen)),
    run: (args: string[], cwd = scene.clone.root, env = {}) => onus(cwd, args, { env: { ...forge.env, ...env } }),
    /** `asked` is what the model saw in this run alone. */
    async review(flags: string[] = [], cwd = scene.clone.root, env = {}) {
      const before = scene.model.requests.length;
      const result = await scene.run(["review", "1", "--json", ...scene.model.flags, ...flags], cwd, env);
      return Object.assign(result, { asked: scene.model.requests.slice(before) });
    },
  };
  onTestFinished(async () => {
    scene.model.close();
    await forge.close();
  });
  return scene;
}

/** The same calls as the Studio makes, which spares a process a step. The test unstubs the environment. */
export async function inProcess({ forge, clone, model }: Awaited<ReturnType<typeof pullScene>>) {
  for (const [name, value] of Object.entries(forge.env)) vi.stubEnv(name, value);
  const workspace = await openWorkspace(clone.root);
  const request = { target: String(forge.pulls.length), model: "openai-compatible/scripted", baseUrl: model.url };
  return {
    review: (more: ReviewRequest = {}, cwd = clone.root) => review(cwd, { ...request, ...more }),
    post: (options?: PostOptions) => postReview(workspace, undefined, options),
  };
}
