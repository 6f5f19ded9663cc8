import { join } from "node:path";
import { z } from "zod";
import type { Decision } from "../../core/decision.ts";
import { replaceFile } from "../../system/replace-file.ts";
import { ownFolder } from "../own-folder.ts";
import { parseYaml, validateFile } from "./parse-file.ts";
import { type RepositoryFiles, workingFiles } from "./repository-files.ts";

export const DISMISSALS_PATH = ".onus/dismissed.yaml";

const Entry = z.looseObject({
  id: z.string().trim().toLowerCase(),
  summary: z.string().nullish(),
  action: z.enum(["dismiss", "approve", "reject"]).optional(),
  reason: z.coerce.string().nullish(),
  by: z.coerce.string().nullish(),
  at: z.coerce.string().nullish(),
});
type Entry = z.infer<typeof Entry>;

async function readEntries(files: RepositoryFiles): Promise<Entry[]> {
  const text = await files(DISMISSALS_PATH);
  return text === undefined
    ? []
    : validateFile(DISMISSALS_PATH, z.array(Entry), (await parseYaml(DISMISSALS_PATH, text)) ?? []);
}

/** The rulings that a team has shared. */
export async function loadDismissals(files: RepositoryFiles): Promise<Decision[]> {
  return (await readEntries(files)).map(({ id, action, reason, by, at }) => ({
    id,
    action: action ?? "dismiss",
    by: by ?? DISMISSALS_PATH,
    at: at ?? "",
    reason: reason ?? undefined,
  }));
}

/** Writes a ruling for the team, or with `reopen` takes it out. */
export async function shareDecision(
  root: string,
  { id, action, reason, by, at }: Decision,
  summary: string,
): Promise<void> {
  const entries = (await readEntries(workingFiles(root))).filter((entry) => entry.id !== id);
  if (action !== "reopen")
    entries.push({ id, summary, ...(action === "dismiss" ? {} : { action }), ...(reason ? { reason } : {}), by, at });
  const { dump } = await import("js-yaml");
  await replaceFile(join(await ownFolder(root, ".onus"), "dismissed.yaml"), dump(entries));
}
