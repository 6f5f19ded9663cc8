import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../core/errors.ts";
import { decodeText } from "../../core/text.ts";
import { parseStrictJson, validateFile } from "../guidance/parse-file.ts";

const commit = z
  .string()
  .toLowerCase()
  .regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "expected a full commit id");

const Defect = z.object({ path: z.string(), startLine: z.int(), endLine: z.int(), summary: z.string().min(1) });
export type Defect = z.infer<typeof Defect>;

/** `base..head` is reviewed as one change. A case with no defect is a clean control. */
const Case = z.looseObject({
  id: z.string().min(1),
  repo: z.string().min(1),
  base: commit,
  head: commit,
  defects: z.array(Defect),
});
export type Case = z.infer<typeof Case>;

export async function loadCases(file: string, only?: string[]): Promise<Case[]> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new UserError(`Cannot read the cases: ${messageOf(error)}. \`onus eval --mine\` makes such a file.`);
  });
  const cases = validateFile(file, z.array(Case).min(1), parseStrictJson(file, decodeText(bytes)));
  const ids = cases.map(({ id }) => id);
  const repeated = ids.find((id, index) => ids.indexOf(id) < index);
  if (repeated) throw new UserError(`${file} has two cases with the id "${repeated}". Rename one.`);
  const unknown = only?.find((id) => !ids.includes(id));
  if (unknown) throw new UserError(`${file} has no case "${unknown}". Check --only.`);
  return cases.filter(({ id }) => only?.includes(id) ?? true);
}

/** A clone under `--repos`, a path from the cases file, a URL, or else `owner/name` on GitHub. */
export function caseSource({ repo }: Case, file: string, repos?: string): string {
  const folders = [
    ...(repos ? [resolve(repos, repo), resolve(repos, basename(repo))] : []),
    resolve(dirname(file), repo),
  ];
  const local = folders.find((folder) => existsSync(folder));
  if (local) return local;
  if (repos) throw new UserError(`${repos} has no clone of ${repo}. Clone it to ${folders[1]}.`);
  if (/^[\w.-]+\/[\w.-]+$/.test(repo)) return `https://github.com/${repo}.git`;
  if (/^(https|ssh):\/\//.test(repo)) return repo;
  throw new UserError(
    `The repository "${repo}" is neither a folder, an https or ssh URL, nor OWNER/NAME. Correct it in ${file}.`,
  );
}
