import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { scratchFolder } from "./scratch.ts";

/** Until `vi.unstubAllEnvs`, bubblewrap fails as it does where user namespaces are forbidden. */
export function breakBubblewrap() {
  const folder = scratchFolder("path");
  const script = "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1\n";
  writeFileSync(join(folder, "bwrap"), script, { mode: 0o755 });
  vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
}
