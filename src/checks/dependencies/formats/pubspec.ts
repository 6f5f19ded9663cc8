import { z } from "zod";
import type { LockfileFormat } from "../lockfile.ts";
import { mapOf, optionalText, yamlDocuments } from "../shapes.ts";

const PUBLIC_REGISTRY = /^https:\/\/pub\.(dev|dartlang\.org)\/?$/;

const Description = z.object({
  url: optionalText,
  path: optionalText,
  sha256: optionalText,
  "resolved-ref": optionalText,
});
const Lock = z.object({
  packages: mapOf(
    z.object({ version: z.string(), dependency: optionalText, description: z.union([z.string(), Description]) }),
  ),
  sdks: mapOf(z.string()),
});

export const pubspec: LockfileFormat = {
  ecosystem: "pub",
  name: /^pubspec\.lock$/i,
  read: (text) =>
    Object.entries(Lock.parse(yamlDocuments(text)[0]).packages).map(([name, { version, dependency, description }]) => {
      const id = { name, version, direct: dependency?.startsWith("direct") ?? false };
      if (typeof description === "string") return { ...id, source: `the ${description} SDK` };
      const { path, url = path ?? "", sha256, "resolved-ref": commit } = description;
      return { ...id, source: PUBLIC_REGISTRY.test(url) ? undefined : url, checksums: { sha256, commit } };
    }),
};
