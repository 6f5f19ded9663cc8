import { dirname, posix } from "node:path";
import { shellWord } from "../../../core/text.ts";
import { writeInside } from "../../../sandbox/tree-files.ts";
import { packagePath } from "../../../system/paths.ts";
import { readRenders, whyFailed } from "../manifest.ts";
import type { Problem, Render, RenderRequest } from "../renderer.ts";
import { findChromium, playwrightFolder } from "./browser.ts";
import type { CaptureJob } from "./storybook-capture.worker.ts";

export async function renderStorybook(
  folder: string,
  { tree, skip, output, deadline }: RenderRequest,
): Promise<Render[] | Problem> {
  const site = posix.relative(folder, posix.join(output, "site"));
  const programs = [posix.join(tree.seenAt, folder, "node_modules/.bin")];
  const build = await tree.run(`storybook build --test --quiet --disable-telemetry --output-dir ${shellWord(site)}`, {
    dir: folder,
    path: programs,
    timeoutMs: deadline - Date.now(),
    env: { STORYBOOK_DISABLE_TELEMETRY: "1" },
  });
  if (build.exitCode !== 0) {
    const failedInstall = build.exitCode === 127 && tree.projects.find(({ problem }) => problem)?.problem;
    const remedy = `Make \`storybook build\` succeed in ${folder === "." ? "the repository's root" : folder}, and review again.`;
    if (failedInstall) return failedInstall;
    return { reason: `Storybook did not build: ${whyFailed(build)}`, remedy };
  }

  const job: CaptureJob = { folder, skip: [...skip], chromium: findChromium() ?? "", playwright: playwrightFolder() };
  await writeInside(tree.folder, [{ path: posix.join(output, "job.json"), content: JSON.stringify(job) }]);
  const capture = await tree.run(
    [process.execPath, packagePath("dist/storybook-capture.worker.js"), output].map(shellWord).join(" "),
    {
      timeoutMs: deadline - Date.now(),
      readable: [packagePath("dist"), packagePath("package.json"), job.playwright, dirname(job.chromium)],
    },
  );
  const renders = capture.exitCode === 0 && (await readRenders(tree.folder, output));
  const remedy = capture.stopped
    ? "Review again with a larger --timeout-minutes."
    : "Set ONUS_CHROMIUM to a Chromium that starts headless; a snap does not.";
  return renders || { reason: `the stories were not captured: ${whyFailed(capture)}`, remedy };
}
