import { posix } from "node:path";
import { shellWord } from "../../../core/text.ts";
import { findProgram } from "../../../sandbox/host-tools.ts";
import { writeInside } from "../../../sandbox/tree-files.ts";
import { readRenders, whyFailed } from "../manifest.ts";
import type { Problem, Render, RenderRequest } from "../renderer.ts";
import { dependsOn, type WidgetbookApp } from "./app.ts";
import { flutterCommand } from "./flutter.ts";
import { goldenTestSource, listingSource } from "./harness.ts";

export async function renderWidgetbook(
  app: WidgetbookApp,
  { tree, skip, output, deadline }: RenderRequest,
): Promise<Render[] | Problem> {
  const useCases = app.useCases.filter(({ path }) => !skip.has(path));
  if (app.listing && useCases.length === 0) return [];
  const folder = posix.join(app.folder, output);
  const test = posix.join(folder, "golden_test.dart");
  // Dart takes a file reached by both kinds of address for two libraries, so what lies in lib/ goes by its package.
  const uri = (from: string, path: string) => {
    const inPackage = posix.relative(app.folder, path);
    return inPackage.startsWith("lib/")
      ? `package:${app.name}/${inPackage.slice(4)}`
      : posix.relative(posix.dirname(from), path);
  };
  const { listing } = app;
  await writeInside(tree.folder, [
    { path: test, content: goldenTestSource(uri(test, app.entry), output) },
    ...(listing ? [{ path: listing, content: listingSource(useCases, (path) => uri(listing, path)) }] : []),
  ]);

  const launcher = flutterCommand(findProgram("flutter") ?? "flutter");
  const flutter = (words: string[], network?: "registries") =>
    tree.run([...launcher.words, ...words].map(shellWord).join(" "), {
      dir: app.folder,
      timeoutMs: deadline - Date.now(),
      env: { ...launcher.env, PUB_CACHE: posix.join(tree.seenAt, output, "packages") },
      network,
    });
  const fetchPackages = dependsOn(app, "flutter_test") ? ["get"] : ["add", 'dev:flutter_test:{"sdk":"flutter"}'];
  const install = await flutter(["pub", ...fetchPackages], "registries");
  const run =
    install.exitCode === 0
      ? await flutter(["test", "--no-pub", "--update-goldens", `${output}/golden_test.dart`])
      : install;
  const renders = run.exitCode === 0 && (await readRenders(tree.folder, folder));
  if (!renders) {
    const remedy = `Make ${app.entry} start under \`flutter test\`, and review again.`;
    return { reason: `golden harness error: ${run.exitCode === 0 ? "it rendered nothing" : whyFailed(run)}`, remedy };
  }
  const paths = new Map(useCases.map(({ name, path }) => [name, path]));
  const reported = new Set(renders.map(({ name }) => name));
  // Without this, a use-case that the app failed to show would look removed, or go unseen.
  const unreported = useCases.filter(({ name }) => !reported.has(name));
  if (unreported[0])
    return {
      reason: `golden harness error: the app does not show ${unreported[0].name}`,
      remedy: "Pass the generated `directories` to Widgetbook.",
    };
  return renders.map((render) => ({ ...render, path: paths.get(render.name) ?? app.entry }));
}
