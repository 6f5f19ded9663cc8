import { parse } from "smol-toml";
import { z } from "zod";
import type { LockfileFormat } from "../lockfile.ts";
import { listOf, mapOf, optionalText } from "../shapes.ts";

const PUBLIC_REGISTRY =
  /^(registry\+https:\/\/github\.com\/rust-lang\/crates\.io-index|sparse\+https:\/\/index\.crates\.io\/)$/;

const Crate = z.object({
  name: z.string(),
  version: z.string(),
  source: optionalText,
  checksum: optionalText,
  dependencies: listOf(z.string()),
});
/** `root` and `metadata` belong to the first format. */
const Lock = z.object({ package: z.array(Crate), root: Crate.optional(), metadata: mapOf(z.string()) });

export const cargo: LockfileFormat = {
  ecosystem: "cargo",
  name: /^Cargo\.lock$/i,
  read(text) {
    const lock = Lock.parse(parse(text));
    // A dependency is `name`, or `name version` where the name alone is ambiguous, and then perhaps its source.
    const direct = new Set(
      [lock.root, ...lock.package]
        .flatMap((crate) => (crate && !crate.source ? crate.dependencies : []))
        .map((dependency) => dependency.split(" ", 2).join(" ")),
    );
    return lock.package.flatMap(({ name, version, source, checksum }) => {
      if (!source) return [];
      return {
        name,
        version,
        direct: direct.has(name) || direct.has(`${name} ${version}`),
        source: PUBLIC_REGISTRY.test(source) ? undefined : source.replace(/[?#].*/, ""),
        checksums: {
          sha256: checksum ?? lock.metadata[`checksum ${name} ${version} (${source})`],
          commit: source.split("#")[1],
        },
      };
    });
  },
};
