import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { isInside } from "./tree-files.ts";

/** Version managers find their files through these. The sandbox has another HOME, so it must name them. */
const TOOL_HOMES: Record<string, string> = {
  RUSTUP_HOME: ".rustup",
  PYENV_ROOT: ".pyenv",
  RBENV_ROOT: ".rbenv",
  VOLTA_HOME: ".volta",
  ASDF_DATA_DIR: ".asdf",
  MISE_DATA_DIR: ".local/share/mise",
  COREPACK_HOME: ".cache/node/corepack",
  PLAYWRIGHT_BROWSERS_PATH: ".cache/ms-playwright",
  UV_PYTHON_INSTALL_DIR: ".local/share/uv/python",
};
const TOOL_VARIABLES = ["JAVA_HOME", "GOROOT", "MAVEN_HOME", "GEM_HOME", "FLUTTER_ROOT"];
const LINKED_PROGRAMS = "node npm pnpm yarn bun python3 pytest uv go cargo java mvn ruby flutter".split(" ");
/** Beside a `bin`, one of these marks an installed toolchain rather than a folder of the user's scripts. */
const TOOLCHAIN_MARKS = ["lib", "libexec", "versions", "pkg/tool", "packages/flutter"];
const TOKEN_FILES =
  "credentials credentials.toml .npmrc etc/npmrc pip.conf .condarc .netrc .env .git/config .git/onus".split(" ");
const SYSTEM_SECRETS =
  "shadow shadow- gshadow gshadow- ssh ssl/private npmrc pip.conf gitconfig environment profile.d onus docker kubernetes apt/auth.conf apt/auth.conf.d"
    .split(" ")
    .map((name) => `/etc/${name}`);

export function searchPath(): string[] {
  return [...new Set((process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder)))];
}

export function findProgram(name: string, folders = searchPath()): string | undefined {
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The folder to show for a program's folder: its whole toolchain, but never one of the `personal` folders. */
export function toolchainAround(bin: string, personal: string[]): string[] {
  const holdsPersonal = (folder: string) => personal.some((path) => isInside(folder, path));
  const prefix = dirname(bin);
  if (prefix === join(homedir(), ".local")) return [bin, join(prefix, "lib")];
  const whole = /^(s?bin|shims)$/.test(basename(bin)) && TOOLCHAIN_MARKS.some((mark) => existsSync(join(prefix, mark)));
  return [whole && !holdsPersonal(prefix) ? prefix : bin].filter((folder) => !holdsPersonal(folder));
}

/** The user's toolchains: where they lie, the variables that lead to them, and the token files among them. */
export function hostTools(personal: string[]) {
  const homes = [
    ...Object.entries(TOOL_HOMES).map(([name, usual]) => [name, process.env[name] ?? join(homedir(), usual)]),
    ...TOOL_VARIABLES.map((name) => [name, process.env[name] ?? ""]),
  ].filter((entry): entry is [string, string] => isAbsolute(entry[1] ?? "") && existsSync(entry[1] ?? ""));
  const programs = [process.execPath, ...LINKED_PROGRAMS.flatMap((name) => findProgram(name) ?? [])];
  const bins = [...searchPath(), ...programs.map((program) => dirname(realpathSync(program)))];
  const folders = [...homes.map(([, path]) => path), ...bins.flatMap((bin) => toolchainAround(bin, personal))];
  return {
    folders,
    env: { ...Object.fromEntries(homes), PYTHONUSERBASE: process.env.PYTHONUSERBASE ?? join(homedir(), ".local") },
  };
}

export function secretsAmong(folders: string[]): string[] {
  const candidates = [...SYSTEM_SECRETS, ...folders.flatMap((folder) => TOKEN_FILES.map((name) => join(folder, name)))];
  return [...new Set(candidates.filter((path) => existsSync(path)).map((path) => realpathSync(path)))];
}
