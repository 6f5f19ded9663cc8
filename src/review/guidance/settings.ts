import { readFile } from "node:fs/promises";
import { messageOf, UserError } from "../../core/errors.ts";
import { RepositorySettings, Settings } from "../../core/settings.ts";
import { decodeText } from "../../core/text.ts";
import { userPath } from "../../system/paths.ts";
import { parseYaml, validateFile } from "./parse-file.ts";
import type { RepositoryFiles } from "./repository-files.ts";

const SYSTEM_SETTINGS = "/etc/onus/config.yaml";
const REPOSITORY_SETTINGS = ".onus/config.yaml";
const KEYS = new Map(Object.keys(Settings.shape).map((key) => [key.toLowerCase(), key]));
const CASELESS_VALUES = new Set(["effort", "gates"]);

export function userSettingsPath(): string {
  return userPath("config", "config.yaml");
}

/** Keys and the names of levels and axes may be in any letter case; a key with no value is unset. */
function canonical(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const lower = (item: unknown) => (typeof item === "string" ? item.toLowerCase() : item);
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(
    entries.map(([written, item]) => {
      const key = KEYS.get(written.toLowerCase()) ?? written.toLowerCase();
      if (key === "commands") return [key, canonical(item)];
      if (key === "bots" && Array.isArray(item)) return [key, item.map(canonical)];
      if (!CASELESS_VALUES.has(key)) return [key, item];
      return [key, Array.isArray(item) ? item.map(lower) : lower(item)];
    }),
  );
}

async function parseSettings(path: string, text: string | undefined): Promise<Settings> {
  return text === undefined ? {} : validateFile(path, Settings, canonical((await parseYaml(path, text)) ?? {}));
}

async function readSettingsFile(path: string): Promise<Settings> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT")
      throw new UserError(`Cannot read ${path}: ${messageOf(error)}. Check its permissions.`);
  });
  return parseSettings(path, bytes ? decodeText(bytes) : undefined);
}

/** The system's settings, overridden by the user's. */
export async function loadUserSettings(): Promise<Settings> {
  return { ...(await readSettingsFile(SYSTEM_SETTINGS)), ...(await readSettingsFile(userSettingsPath())) };
}

/** What a repository may not set is left out, and named in `ignored`. */
export async function loadRepositorySettings(
  files: RepositoryFiles,
): Promise<{ settings: RepositorySettings; ignored?: string }> {
  const all = Object.entries(
    await parseSettings(REPOSITORY_SETTINGS, (await files(REPOSITORY_SETTINGS)) ?? (await files(".onus/config.yml"))),
  );
  const refused = all.map(([key]) => key).filter((key) => !(key in RepositorySettings.shape));
  return {
    settings: Object.fromEntries(all.filter(([key]) => !refused.includes(key))),
    ignored:
      refused.length > 0
        ? `${REPOSITORY_SETTINGS} cannot set ${refused.join(", ")}: ignored. Use a flag or your own settings.`
        : undefined,
  };
}
