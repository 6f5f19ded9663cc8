import { parse } from "smol-toml";
import { z } from "zod";
import type { LockfileFormat } from "../lockfile.ts";
import { listOf, mapOf, optionalText } from "../shapes.ts";

const PUBLIC_REGISTRY = /^https:\/\/pypi\.org\/simple\/?$/;

const Requirements = listOf(z.object({ name: z.string() }));
const Artifact = z.object({ url: optionalText, filename: optionalText, path: optionalText, hash: optionalText });
const Lock = z.object({
  version: z.number(),
  package: listOf(
    z.object({
      name: z.string(),
      version: z.string().default(""),
      source: mapOf(z.string()),
      sdist: Artifact.optional(),
      wheels: listOf(Artifact),
      dependencies: Requirements,
      "optional-dependencies": mapOf(Requirements),
      "dev-dependencies": mapOf(Requirements),
    }),
  ),
});

export const uv: LockfileFormat = {
  ecosystem: "pypi",
  name: /^uv\.lock$/i,
  read(text) {
    const packages = Lock.parse(parse(text)).package;
    const own = new Set(packages.filter(({ source }) => source.editable || source.virtual));
    const direct = new Set(
      [...own]
        .flatMap((member) => [
          member.dependencies,
          ...Object.values(member["optional-dependencies"]),
          ...Object.values(member["dev-dependencies"]),
        ])
        .flat()
        .map(({ name }) => name),
    );
    return packages
      .filter((entry) => !own.has(entry))
      .map(({ name, version, source, sdist, wheels }) => {
        const [address = "", commit] = Object.values(source)[0]?.split("#") ?? [];
        const hashes = [sdist ?? {}, ...wheels].map(({ url, filename, path, hash }) => [
          (url ?? filename ?? path ?? "archive").split("/").at(-1),
          hash,
        ]);
        return {
          name,
          version,
          direct: direct.has(name),
          source: PUBLIC_REGISTRY.test(address) ? undefined : address.replace(/\?.*/, ""),
          checksums: { ...Object.fromEntries(hashes), commit },
        };
      });
  },
};
