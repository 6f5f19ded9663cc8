import { z } from "zod";
import type { LockfileFormat } from "../lockfile.ts";
import { mapOf, optionalText } from "../shapes.ts";

const Origin = z.object({ url: z.string(), reference: z.string().nullish(), shasum: z.string().nullish() }).nullish();
const Packages = z.array(
  z.object({ name: z.string(), version: z.string(), type: optionalText, source: Origin, dist: Origin }),
);
const Lock = z.object({ packages: Packages, "packages-dev": Packages.nullish() });
const Manifest = z.object({ require: mapOf(z.string()), "require-dev": mapOf(z.string()) });

export const composer: LockfileFormat = {
  ecosystem: "packagist",
  name: /^composer\.lock$/i,
  async read(text, { sibling }) {
    const lock = Lock.parse(JSON.parse(text));
    const manifest = Manifest.parse(JSON.parse((await sibling("composer.json")) ?? "{}"));
    const direct = new Set(
      Object.keys({ ...manifest.require, ...manifest["require-dev"] }).map((name) => name.toLowerCase()),
    );
    return [...lock.packages, ...(lock["packages-dev"] ?? [])].map(({ name, version, type, source, dist }) => {
      const origin = dist ?? source;
      const commit = origin?.reference || undefined;
      return {
        name,
        version,
        direct: direct.has(name.toLowerCase()),
        source: origin ? repositoryOf(origin.url).replaceAll(version, "*") : undefined,
        checksums: { commit, sha1: origin?.shasum || undefined },
        // Composer runs no script of a dependency, but it does run a plugin.
        installScript: type === "composer-plugin",
      };
    });
  },
};

/** Packagist has named a forge's archives in several ways over the years. */
function repositoryOf(url: string): string {
  return url
    .replace(/\/(zipball|archive|get)\/[^/]+$|\/repository\/archive\.zip.*|\.git$/, "")
    .replace("//api.github.com/repos/", "//github.com/");
}
