import { type Command, Option } from "commander";
import { diffSpecs } from "../checks/contract/diff-specs.ts";
import { openSpec } from "../checks/contract/open-spec.ts";
import { groupBy } from "../core/collections.ts";
import type { ContractChange } from "../core/contract.ts";
import { count, printable } from "../core/text.ts";
import { paint } from "../report/style.ts";
import { EXIT, print, printJson } from "./output.ts";

interface Flags {
  json?: boolean;
  all?: boolean;
  failOn?: "breaking";
}

const COLOURS = { breaking: "red", "non-breaking": "green", informational: "dim" } as const;

export function define(command: Command): void {
  command
    .argument("<old>", "a spec file, or REV:path")
    .argument("<new>", "a spec file, or REV:path")
    .addOption(new Option("--fail-on <severity>", "exit 3 when a change is breaking").choices(["breaking"]))
    .option("--all", "list informational changes too")
    .option("--json", "print every change as JSON")
    .action(async (before: string, after: string, flags: Flags) => {
      const changes = diffSpecs({
        old: await openSpec(process.cwd(), before),
        new: await openSpec(process.cwd(), after),
      });
      if (flags.json) printJson({ changes });
      else print(render(changes, flags));
      if (flags.failOn && changes.some((change) => change.severity === "breaking")) process.exitCode = EXIT.gate;
    });
}

function render(changes: ContractChange[], { all }: Flags): string {
  if (changes.length === 0) return "No changes to the contract.";
  const groups = [...groupBy(changes, (change) => change.severity)];
  const listed = groups.filter(([severity]) => all || severity !== "informational");
  const sections = listed.map(([severity, some]) =>
    [paint(["bold", COLOURS[severity]], severity), ...some.map(renderChange), ""].join("\n"),
  );
  const totals = groups.map(([severity, some]) => `${some.length.toLocaleString("en-US")} ${severity}`).join(", ");
  const hint = listed.length < groups.length ? " (list those with --all)" : "";
  return [...sections, `${count(changes.length, "change")}: ${totals}${hint}`].join("\n");
}

function renderChange({ id, method, path, operations, detail, location }: ContractChange): string {
  const others = operations.length > 1 ? ` and ${count(operations.length - 1, "other")}` : "";
  const where = `${location.file}:${location.line}${location.side === "old" ? " (old)" : ""}`;
  const line = (text: string) => printable(text.replace(/\s+/g, " "));
  return `  ${method ? paint("bold", line(`${method} ${path}${others}  `)) : ""}${line(detail)}\n    ${paint("dim", `${line(where)}  ${id}`)}`;
}
