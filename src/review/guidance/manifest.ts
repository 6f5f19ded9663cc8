import picomatch from "picomatch";
import { z } from "zod";
import type { ManifestGuidance } from "../../core/run-inputs.ts";
import { parseStrictJson, validateFile } from "./parse-file.ts";
import type { RepositoryFiles } from "./repository-files.ts";

const PATHS = [".onus/review-context.json", ".qwen/review-context.json"];

const entries = z
  .array(z.string().min(1).max(1000))
  .max(500)
  .superRefine((list, context) => {
    const repeated = list.find((entry, index) => list.indexOf(entry) < index);
    if (repeated) context.addIssue(`"${repeated}" is listed twice`);
  });

const Rule = z.strictObject({
  paths: entries.min(1),
  domains: entries.optional(),
  relatedPaths: entries.optional(),
  recommendedTests: entries.optional(),
  requiredConfigurations: entries.optional(),
  requiredAgents: entries.optional(),
  unverifiedDimensions: entries.optional(),
  verificationNotes: entries.optional(),
});

const Manifest = z.strictObject({ version: z.literal(1), label: z.string().min(1), rules: z.array(Rule).max(500) });

/** The guidance of every rule that matches a changed path. */
export async function loadManifest(files: RepositoryFiles, changedPaths: string[]): Promise<ManifestGuidance> {
  const rules = (await readRules(files)).filter(({ paths }) => {
    const matches = picomatch(paths, { dot: true, nobrace: true, nobracket: true, noextglob: true, nonegate: true });
    return changedPaths.some((path) => matches(path));
  });
  const merged = (key: keyof ManifestGuidance) => [...new Set(rules.flatMap((rule) => rule[key] ?? []))].sort();
  return {
    domains: merged("domains"),
    relatedPaths: merged("relatedPaths"),
    recommendedTests: merged("recommendedTests"),
    requiredConfigurations: merged("requiredConfigurations"),
    requiredAgents: merged("requiredAgents"),
    unverifiedDimensions: merged("unverifiedDimensions"),
    verificationNotes: merged("verificationNotes"),
  };
}

async function readRules(files: RepositoryFiles): Promise<z.infer<typeof Rule>[]> {
  for (const path of PATHS) {
    const text = await files(path);
    if (text !== undefined) return validateFile(path, Manifest, parseStrictJson(path, text)).rules;
  }
  return [];
}
