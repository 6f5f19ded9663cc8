import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join, relative } from "node:path";
import { shellWord } from "../../core/text.ts";
import { findProgram, toolchainAround } from "../host-tools.ts";
import type { Grants } from "../run-command.ts";
import { isInside, readTextInside, writeInside } from "../tree-files.ts";
import { type Ecosystem, foldersWith } from "./ecosystem.ts";
import { lockedVersions, pythonRequirements } from "./python-requirements.ts";

const MARKERS = ["pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", "requirements.txt"];
const OTHER_TOOLS = /^\[+tool\.(?!poetry|uv|setuptools|hatch|flit|pdm)/;
const VENV = ".onus-venv";
/** The source that stands for the `python3` on PATH. */
const ON_PATH = "/";

// `packaging` comes with pytest.
const HAS_REQUIREMENTS = `
import sys
from importlib.metadata import version
from packaging.requirements import Requirement
for r in map(Requirement, sys.argv[1:]):
    if not r.marker or r.marker.evaluate(): assert r.specifier.contains(version(r.name), True)`;

export const python: Ecosystem = {
  name: "python",
  program: "python3",
  sharedCache: false,
  manifests: /^(pyproject\.toml|setup\.(py|cfg)|(uv|poetry)\.lock|(tests?\/)?[\w-]*requirements[\w/-]*\.txt)$/,

  projectOf: (path, files) => foldersWith(MARKERS, path, files)[0] ?? (path.endsWith(".py") ? "." : undefined),

  // Most edits of pyproject.toml are to other tools' settings.
  essence: (path, text) =>
    path === "pyproject.toml" ? text.split(/^(?=\[)/m).filter((table) => !OTHER_TOOLS.test(table)) : text,

  async borrow(site, checkout) {
    const { runtime, testing, listed } = await pythonRequirements(site);
    const venvs = [join(checkout, ".venv"), join(checkout, "venv"), process.env.VIRTUAL_ENV ?? []].flat();
    for (const source of [...venvs.filter((venv) => existsSync(join(venv, "pyvenv.cfg"))), ON_PATH]) {
      const needed = ["pytest", ...runtime, ...(source === ON_PATH ? [...testing, ...listed] : [])];
      const check = ["python3", "-c", HAS_REQUIREMENTS, ...needed].map(shellWord).join(" ");
      if ((await site.run(check, await venvGrants(source))).exitCode === 0) return source;
    }
    return undefined;
  },

  async install(site, custom) {
    const { runtime, testing, files, installable } = await pythonRequirements(site);
    const source = join(site.folder, VENV);
    await writeInside(site.folder, [{ path: ".onus-pins", content: (await lockedVersions(site)).join("\n") }]);
    const pip = (...words: string[]) => `python3 -m pip install pytest ${words.map(shellWord).join(" ")}`;
    const all = [...(installable ? ["-e", site.folder] : []), ...testing, ...files.flatMap((file) => ["-r", file])];
    const attempts = custom ? [custom] : [pip(...all, "-c", ".onus-pins"), pip(...all), pip(...runtime, ...testing)];
    return {
      attempts: attempts.map(
        (attempt) => `python3 -m venv ${shellWord(source)} && . ${shellWord(source)}/bin/activate && ${attempt}`,
      ),
      source,
      // A tree has no git history to take a version from.
      grants: { env: { SETUPTOOLS_SCM_PRETEND_VERSION: "0.0.0" } },
    };
  },

  async attach(site, source = ON_PATH, checkout) {
    const grants = await venvGrants(source);
    const roots = await editableRoots(source, basename(source) === VENV ? dirname(source) : checkout);
    // `src` is a package itself in some projects, and its modules would then hide the standard library's.
    const src = existsSync(join(site.folder, "src/__init__.py")) ? [] : ["src"];
    const own = [...new Set([...roots, ...src, ""])].map((root) => join(site.seenAt, root));
    return { ...grants, env: { ...grants.env, PYTHONPATH: own.join(delimiter) } };
  },

  describe: async () =>
    "The tree's own packages are importable. Run one file with `python3 SCRIPT.py` (surest) or `python3 -m pytest -q FILE`.",
};

async function venvGrants(venv: string): Promise<Grants> {
  if (venv === ON_PATH) return {};
  const home = /^home = (.*)$/m.exec((await readTextInside(venv, "pyvenv.cfg")) ?? "")?.[1] ?? "";
  const interpreter = findProgram("python3", [home]) ? toolchainAround(home, [homedir()]) : [];
  return { path: [join(venv, "bin")], readable: [venv, ...interpreter], env: { VIRTUAL_ENV: venv } };
}

/** The folders of `origin` that editable installs import from. PYTHONPATH puts the tree's copies before them. */
async function editableRoots(venv: string, origin: string): Promise<string[]> {
  const list = (folder: string) => (existsSync(join(venv, folder)) ? readdirSync(join(venv, folder)) : []);
  const roots: string[] = [];
  for (const version of venv === ON_PATH ? [] : list("lib")) {
    const packages = join("lib", version, "site-packages");
    for (const name of list(packages).filter((file) => /\.pth$|^__editable__.*\.py$/.test(file))) {
      const text = (await readTextInside(venv, join(packages, name))) ?? "";
      const mapped = /^MAPPING.*/m.exec(text)?.[0].match(/(?<=: ')\/[^']+/g) ?? [];
      roots.push(...(text.match(/^\/.*/gm) ?? []), ...mapped.map((path) => dirname(path)));
    }
  }
  return roots.filter((root) => isInside(origin, root)).map((root) => relative(origin, root));
}
