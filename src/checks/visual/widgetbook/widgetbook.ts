import type { ChangedFile } from "../../../core/change.ts";
import type { Tree } from "../../../core/tree.ts";
import { findProgram } from "../../../sandbox/host-tools.ts";
import type { Renderer } from "../renderer.ts";
import { dartPackages, dependsOn, findApps, packageOf } from "./app.ts";
import { renderWidgetbook } from "./render.ts";

/** Code, manifests, and what an app bundles. */
const INPUT = /\.(dart|arb|json|png|jpe?g|webp|gif|svg|ttf|otf|riv|frag)$|(^|\/)(pubspec\.\w+|l10n\.yaml|assets\/.*)$/i;
const PLATFORM_SHELL = /(^|\/)(android|ios|macos|linux|windows|web)\/(?!.*\.dart$)|(^|\/)package(-lock)?\.json$/;
const UI_CODE = /\b(\w*Widget|BuildContext|ThemeData|CustomPainter)\b/;

const NO_USE_CASES = {
  reason: "no golden-testable use-cases",
  remedy: "Add a public @UseCase function that shows the changed widgets.",
};

export const widgetbook: Renderer = {
  name: "widgetbook",
  mayAffect: (path) => INPUT.test(path) && !PLATFORM_SHELL.test(path),
  isListing: (path) => path.endsWith(".directories.g.dart"),
  find: async (tree) =>
    (await findApps(tree)).map((app) => ({
      folder: app.folder,
      storyFiles: [...new Set(app.useCases.map(({ path }) => path))],
      isSetup: (path) => path === app.entry,
      hidesImports: false,
      render: (request) => renderWidgetbook(app, request),
    })),
  missingTool: () =>
    findProgram("flutter")
      ? undefined
      : { reason: "no Flutter SDK on host", remedy: "Install Flutter and put `flutter` on PATH." },
  empty: NO_USE_CASES,
  async unshown(files, trees, hasCatalogue) {
    if (!(await changesWidgets(files, trees))) return undefined;
    const noApp = { reason: "no Widgetbook app in repo", remedy: "Add a Widgetbook app to have widgets compared." };
    return { ...(hasCatalogue ? NO_USE_CASES : noApp), advisory: true };
  },
};

async function changesWidgets(files: ChangedFile[], trees: Tree[]): Promise<boolean> {
  const code = files.filter(({ path, kind }) => kind === "source" && path.endsWith(".dart"));
  if (code.length === 0) return false;
  for (const tree of trees) {
    const packages = await dartPackages(tree);
    for (const { path } of code) {
      const owner = packageOf(path, packages);
      if (owner && dependsOn(owner, "flutter") && UI_CODE.test((await tree.text(path)) ?? "")) return true;
    }
  }
  return false;
}
