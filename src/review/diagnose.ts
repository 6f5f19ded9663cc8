import { checkModel } from "../agents/runners/runner.ts";
import { findChromium } from "../checks/visual/storybook/browser.ts";
import { messageOf } from "../core/errors.ts";
import { count } from "../core/text.ts";
import { openRepository } from "../git/repository.ts";
import { isShallow } from "../git/revisions.ts";
import { runGit } from "../git/run-git.ts";
import { findProgram } from "../sandbox/host-tools.ts";
import { probeIsolation } from "../sandbox/isolation.ts";
import { openWorkspace } from "../store/workspace.ts";
import { buildInfo, staleBuildWarning } from "../system/build-info.ts";
import { loadDismissals } from "./guidance/dismissals.ts";
import { loadManifest } from "./guidance/manifest.ts";
import { workingFiles } from "./guidance/repository-files.ts";
import { loadRules } from "./guidance/rules.ts";
import { loadRepositorySettings, loadUserSettings, userSettingsPath } from "./guidance/settings.ts";
import { chooseModel } from "./inputs.ts";

/** `absent` costs a feature; `broken` stops a review. */
interface Diagnosis {
  state: "ok" | "absent" | "broken";
  detail: string;
  remedy?: string;
}

/** `rev-parse --path-format` came with 2.31. */
const OLDEST_GIT = { major: 2, minor: 31 };
const TOOLCHAINS = ["npm", "pnpm", "yarn", "python3", "go", "cargo", "mvn", "flutter"];

const ok = (detail: string): Diagnosis => ({ state: "ok", detail });
const absent = (detail: string, remedy: string): Diagnosis => ({ state: "absent", detail, remedy });

const DIAGNOSES: Record<string, (cwd: string) => Promise<Diagnosis>> = {
  async onus() {
    const stale = staleBuildWarning();
    const detail = `${buildInfo().version} on Node ${process.versions.node}`;
    return stale ? absent(detail, stale) : ok(detail);
  },
  async git(cwd) {
    const version = (await runGit(cwd, ["version"])).toString().replace("git version", "").trim();
    const [major = 0, minor = 0] = version.split(".").map(Number);
    const recent = major > OLDEST_GIT.major || (major === OLDEST_GIT.major && minor >= OLDEST_GIT.minor);
    return recent
      ? ok(version)
      : { state: "broken", detail: version, remedy: `Install git ${OLDEST_GIT.major}.${OLDEST_GIT.minor} or newer.` };
  },
  async repository(cwd) {
    if (!(await openRepository(cwd).catch(() => undefined)))
      return absent("not inside a git working tree", "Run Onus from a clone.");
    const { repo } = await openWorkspace(cwd);
    const files = workingFiles(repo.root);
    const [rules, dismissals, { ignored }] = await Promise.all([
      loadRules(files),
      loadDismissals(files),
      loadRepositorySettings(files),
      loadManifest(files, []),
    ]);
    const detail = `${repo.root}; rules: ${rules.map(({ path }) => path).join(", ") || "none"}; ${count(dismissals.length, "shared ruling")}`;
    if (ignored) return absent(detail, ignored);
    return (await isShallow(repo))
      ? absent(detail, "The clone is shallow, so --base may fail. Run `git fetch --unshallow`.")
      : ok(detail);
  },
  async model() {
    const chosen = chooseModel({}, await loadUserSettings());
    if (!chosen.model)
      return absent(
        "none is named, so only the checks run",
        `Pass --model, set ONUS_MODEL, or put \`model:\` in ${userSettingsPath()}.`,
      );
    checkModel(chosen);
    return ok(`${chosen.model} (nothing was sent to it)`);
  },
  async sandbox() {
    const isolation = await probeIsolation();
    if (isolation.kind !== "none") return ok(isolation.kind);
    return absent(
      `${isolation.reason}; proofs, and other people's code, run only with --trust`,
      `${isolation.remedy}.`,
    );
  },
  async toolchains() {
    const found = TOOLCHAINS.filter((name) => findProgram(name));
    const detail = `found: ${found.join(", ") || "none"}; not on PATH: ${TOOLCHAINS.filter((name) => !found.includes(name)).join(", ") || "none"}`;
    return found.length > 0
      ? ok(detail)
      : absent(detail, "Install your project's toolchain, or the build axis is unavailable.");
  },
  async browser() {
    const found = findChromium();
    return found
      ? ok(found)
      : absent("no Chromium found", "Install Chromium, or set ONUS_CHROMIUM, to compare Storybook stories.");
  },
  async github() {
    const source =
      ["GH_TOKEN", "GITHUB_TOKEN"].find((name) => process.env[name]) ??
      (findProgram("gh") && "`gh auth token`, if you are logged in");
    return source
      ? ok(`a token comes from ${source}`)
      : absent("no token", "To review and post to pull requests, set GH_TOKEN or run `gh auth login`.");
  },
};

/** What works on this machine. Nothing is sent anywhere. */
export function diagnose(cwd: string): Promise<(Diagnosis & { name: string })[]> {
  const broken = (error: unknown): Diagnosis => ({ state: "broken", detail: messageOf(error) });
  return Promise.all(
    Object.entries(DIAGNOSES).map(async ([name, check]) => ({ name, ...(await check(cwd).catch(broken)) })),
  );
}
