import { posix } from "node:path";
import { splitLines } from "../../../core/text.ts";
import { type TestResult, type TestRunner, words } from "./runner.ts";

interface Event {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

const STATUSES: Record<string, TestResult["status"]> = { pass: "passed", fail: "failed", skip: "skipped" };

export const go: TestRunner = {
  name: "go",
  invocation: /(^|\s)go test(\s|$)/,
  command: (base, _, only) =>
    base.replace("go test", "go test -json").replace(" ./...", (all) => (only ? ` ${words(only)}` : all)),
  select: (path) => (path.endsWith("_test.go") ? `./${posix.dirname(path)}`.replace("./.", ".") : undefined),

  async read({ output, read }) {
    const module = /^module\s+"?([^\s"]+)/m.exec((await read("go.mod")) ?? "")?.[1] ?? "";
    const entries = new Map<string, TestResult>();
    let compiler = "";
    for (const line of splitLines(output)) {
      const event: Event = line.startsWith('{"') ? JSON.parse(line) : { Action: "build-output", Output: `${line}\n` };
      if (event.Action === "build-output") compiler += event.Output;
      if (!event.Package) continue;
      const scope = event.Package.startsWith(module) ? `.${event.Package.slice(module.length)}` : event.Package;
      const key = `${scope} ${event.Test ?? ""}`;
      // A test that never ends took its package down with it.
      const entry = entries.get(key) ?? {
        scope,
        selector: scope,
        name: event.Test ?? "",
        status: "failed",
        message: "",
      };
      entry.status = STATUSES[event.Action] ?? entry.status;
      if (event.Output && !event.Output.startsWith("=== ")) entry.message += event.Output;
      entries.set(key, entry);
    }
    const failed = [...entries.values()].filter(({ name, status }) => name && status === "failed");
    const explained = new Set(
      failed.flatMap(({ scope, name }) =>
        name.split("/").map((_, depth, parts) => `${scope} ${parts.slice(0, depth).join("/")}`),
      ),
    );
    return [...entries].flatMap(([key, entry]): TestResult[] => {
      if (explained.has(key) || (!entry.name && entry.status !== "failed")) return [];
      if (!entry.name)
        return [{ ...entry, name: `package ${entry.scope}`, broken: true, message: compiler + entry.message }];
      const [, file, line] = /([\w.-]+_test\.go):(\d+)/.exec(entry.message ?? "") ?? [];
      return [file ? { ...entry, path: posix.join(entry.scope, file), line: Number(line) } : entry];
    });
  },
};
