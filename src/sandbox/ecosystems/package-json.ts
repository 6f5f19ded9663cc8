import { z } from "zod";
import { parseJson } from "../../core/text.ts";

const names = z.record(z.string(), z.string()).catch({});

const PackageJson = z.looseObject({
  name: z.string().optional().catch(undefined),
  main: z.string().optional().catch(undefined),
  packageManager: z.string().optional().catch(undefined),
  scripts: names,
  dependencies: names,
  devDependencies: names,
  workspaces: z
    .union([z.array(z.string()), z.object({ packages: z.array(z.string()) }).transform(({ packages }) => packages)])
    .catch([]),
});
export type PackageJson = z.infer<typeof PackageJson>;

/** A broken manifest reads as empty: the package manager reports it in its own words. */
export function parsePackageJson(text = "{}"): PackageJson {
  return PackageJson.safeParse(parseJson(text)).data ?? PackageJson.parse({});
}

export function dependenciesOf({ dependencies, devDependencies }: PackageJson): Record<string, string> {
  return { ...dependencies, ...devDependencies };
}
