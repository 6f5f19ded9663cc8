import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A new folder that is removed when the test run ends. */
export function scratchFolder(name = "folder") {
  return mkdtempSync(join(process.env.ONUS_TEST_SCRATCH ?? tmpdir(), `${name}-`));
}
