import { posix } from "node:path";
import { isTestPath } from "../../../core/file-kind.ts";
import type { Tree } from "../../../core/tree.ts";
import type { Catalogue, Renderer } from "../renderer.ts";
import { findChromium } from "./browser.ts";
import { renderStorybook } from "./render.ts";

const MAIN = /(^|\/)\.storybook\/main\.[cm]?[jt]s$/;
const STORY_FILE = /(^|[./])stor(y|ies)\.([cm]?[jt]sx?|svelte|vue)$/i;
const SETUP =
  /(^|\/)\.storybook\/|(^|\/)(vite|webpack|rsbuild|next|postcss|tailwind|babel|svelte|uno|panda)\.config\.\w+$/;
/** Components whose imports the graph does not read. */
const OPAQUE_COMPONENT = /\.(vue|svelte|astro|marko)$/i;

export const storybook: Renderer = {
  name: "storybook",
  mayAffect: (path) => !/\.dart$|(^|\/)pubspec\.\w+$/i.test(path),
  async find(tree) {
    const paths = [...(await tree.entries()).keys()];
    const folders = new Set(
      paths.filter((path) => MAIN.test(path) && !isTestPath(path)).map((path) => posix.dirname(posix.dirname(path))),
    );
    return Promise.all([...folders].map((folder) => catalogueAt(tree, paths, folder, [...folders])));
  },
  missingTool: () =>
    findChromium()
      ? undefined
      : {
          reason: "no Chromium on host",
          remedy: "Install Chromium or Google Chrome, or set ONUS_CHROMIUM to its executable.",
        },
  empty: {
    reason: "Storybook has no story for this change",
    remedy: "Check the `stories` globs in .storybook/main.",
    advisory: true,
  },
};

async function catalogueAt(tree: Tree, paths: string[], folder: string, folders: string[]): Promise<Catalogue> {
  const isUnder = (path: string, parent: string) => parent === "." || path.startsWith(`${parent}/`);
  // Stories may lie outside the folder; those in another Storybook's folder are that one's.
  const isOurs = (path: string) =>
    isUnder(path, folder) || !folders.some((other) => other !== "." && isUnder(path, other));
  const mentions = async (files: RegExp, word: RegExp) => {
    for (const path of paths)
      if (files.test(path) && isOurs(path) && word.test((await tree.text(path)) ?? "")) return true;
    return false;
  };
  // The graph follows the aliases of a tsconfig, not those that only a bundler knows.
  const bundlerAliases =
    (await mentions(/(\.storybook\/main|(vite|webpack|rsbuild)\.config)\.\w+$/, /\balias\b/)) &&
    !(await mentions(/(^|\/)[jt]sconfig[\w.]*\.json$/, /"paths"/));
  return {
    folder,
    storyFiles: paths.filter((path) => STORY_FILE.test(path) && isOurs(path)),
    isSetup: (path) => SETUP.test(path) && isOurs(path),
    hidesImports: bundlerAliases || paths.some((path) => OPAQUE_COMPONENT.test(path) && isOurs(path)),
    render: (request) => renderStorybook(folder, request),
  };
}
