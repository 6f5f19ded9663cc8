import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup() {
  execFileSync("npm", ["run", "--silent", "build"], { stdio: "inherit" });
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "onus-test-")));
  process.env.ONUS_TEST_SCRATCH = scratch;
  return () => rmSync(scratch, { recursive: true, force: true });
}
