import type { Command } from "commander";
import { wrap } from "../report/layout.ts";
import { paint } from "../report/style.ts";
import { diagnose } from "../review/diagnose.ts";
import { EXIT, print, printJson } from "./output.ts";

const LOOKS = { ok: ["✔", "green"], absent: ["○", "yellow"], broken: ["✖", "red"] } as const;

export function define(command: Command): void {
  command.option("--json", "print the diagnoses as JSON").action(async ({ json }: { json?: boolean }) => {
    const checks = await diagnose(process.cwd());
    process.exitCode = checks.some(({ state }) => state === "broken") ? EXIT.failed : EXIT.done;
    if (json) return printJson({ checks });
    for (const { name, state, detail, remedy } of checks) {
      const [mark, colour] = LOOKS[state];
      print(`${paint(colour, mark)} ${name.padEnd(12)}${wrap(detail, 14)}`);
      if (remedy) print(`${" ".repeat(14)}${paint("dim", wrap(remedy, 14))}`);
    }
  });
}
