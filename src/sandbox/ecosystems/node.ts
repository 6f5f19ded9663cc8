import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { decodeText } from "../../core/text.ts";
import { type Ecosystem, foldersWith } from "./ecosystem.ts";
import { installAttempts, LOCKFILES, RUNTIME_INSTALL, TOOLS_FOLDER } from "./node-installs.ts";
import { linkModules } from "./node-modules.ts";
import { nodePackages } from "./node-packages.ts";
import { dependenciesOf, parsePackageJson } from "./package-json.ts";

const DEPENDENCY_FIELDS = /ependencies$|^(overrides|resolutions|pnpm|workspaces)$/;
const ONE_FILE = {
  vitest: "vitest run --coverage.enabled=false FILE",
  jest: "jest --coverage=false FILE",
  mocha: "mocha FILE",
  ava: "ava FILE",
  tsx: "tsx SCRIPT.ts",
  esbuild:
    "esbuild SCRIPT.ts --bundle --platform=node --format=esm --log-level=error --outfile=SCRIPT.out.mjs && node SCRIPT.out.mjs",
};

export const node: Ecosystem = {
  name: "node",
  program: "node",
  sharedCache: false,
  manifests:
    /(^|\/)package\.json$|^(package-lock\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|(yarn|bun)\.lockb?|patches\/.*)$/,

  projectOf(path, files) {
    const packages = foldersWith(["package.json"], path, files);
    return foldersWith(LOCKFILES, path, files).find((dir) => packages.includes(dir)) ?? packages.at(-1);
  },

  essence(path, text) {
    if (!path.endsWith("package.json")) return text;
    return Object.entries(parsePackageJson(text)).filter(([field]) => DEPENDENCY_FIELDS.test(field));
  },

  async borrow(site, checkout) {
    const complete = (await nodePackages(site)).every(({ dir, manifest }) =>
      Object.entries(dependenciesOf(manifest)).every(([name, range]) => {
        const file = [dir, "."].map((at) => join(checkout, at, "node_modules", name, "package.json")).find(existsSync);
        if (!file || !validRange(range) || manifest.overrides || manifest.resolutions || manifest.pnpm) return !!file;
        const { version } = parsePackageJson(decodeText(readFileSync(file)));
        return range === "*" || satisfies(String(version), range, { includePrerelease: true });
      }),
    );
    return complete ? checkout : undefined;
  },

  async install(site, custom) {
    return {
      attempts: custom ? [custom] : await installAttempts(site),
      runtimeOnly: RUNTIME_INSTALL,
      source: site.folder,
      grants: { path: [join(site.seenAt, TOOLS_FOLDER, "node_modules/.bin")], env: { HUSKY: "0" } },
    };
  },

  async attach(site, source) {
    const path = [join(site.seenAt, "node_modules/.bin")];
    if (!source) return { path };
    const linked = (await nodePackages(site)).filter(({ dir }) => linkModules(source, site.folder, dir));
    return {
      path: [...path, join(source, TOOLS_FOLDER, "node_modules/.bin")],
      readable: [...linked.map(({ dir }) => dir), TOOLS_FOLDER].map((dir) => join(source, dir, "node_modules")),
      env: { pnpm_config_verify_deps_before_run: "false" },
    };
  },

  async describe(site) {
    const { scripts, type } = parsePackageJson(await site.tree.text(join(site.dir, "package.json")));
    const tools = Object.entries(ONE_FILE).filter(([name]) => existsSync(join(site.folder, "node_modules/.bin", name)));
    return [
      `.js files are ${type === "module" ? "ES modules" : "CommonJS"}.`,
      scripts.test && `The test script is \`${scripts.test}\`.`,
      `Run one file with ${[...tools.map(([, usage]) => usage), "node SCRIPT"].map((usage) => `\`${usage}\``).join(" or ")}.`,
      tools.length > 0 && "A test file must lie where the runner looks: name and place it like its neighbours.",
    ]
      .filter(Boolean)
      .join(" ");
  },
};
