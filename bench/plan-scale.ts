// Time and memory from capture to written prompts, as a change grows: npx tsx bench/plan-scale.ts
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeRepository } from "../test/support/repository.ts";
import { measure, ONUS, ratio } from "./support/measure.ts";

const scratch = mkdtempSync(join(tmpdir(), "onus-bench-"));
process.env.ONUS_TEST_SCRATCH = scratch;

function module(index: number, lines: number): string {
  const previous =
    index > 0 ? `import { f${index - 1}_0 as earlier } from "./m${index - 1}.ts";\n` : "const earlier = Number;\n";
  const definition = (_: unknown, number: number) =>
    `export function f${index}_${number}(value: number) {\n  return earlier(value) + ${number};\n}\n\n`;
  return previous + Array.from({ length: lines / 4 }, definition).join("");
}

const rows = [];
for (const [shape, fileLines] of Object.entries({ "200-line files": 200, "10,000-line files": 10_000 })) {
  let first: number | undefined;
  for (const lines of [10_000, 30_000, 100_000]) {
    const files = Array.from({ length: lines / fileLines }, (_, index) => [
      `src/m${index}.ts`,
      module(index, fileLines),
    ]);
    const { root } = makeRepository().write(Object.fromEntries(files));
    // Host mode stops once every prompt is written.
    const command = [...ONUS, "review", "--model", "host", "--effort", "high", "--no-run", "--quiet"];
    const { seconds, megabytes } = await measure(command, {
      cwd: root,
      env: { ONUS_HOME: join(scratch, "home") },
      exitCode: 4,
    });
    first ??= seconds;
    rows.push({
      shape,
      lines,
      seconds: ratio(seconds, 1),
      "× the smallest": ratio(seconds, first),
      megabytes: Math.round(megabytes),
    });
  }
}
console.table(rows);
rmSync(scratch, { recursive: true });
