import { splitLines } from "../../../core/text.ts";
import { type TestResult, type TestRunner, words } from "./runner.ts";

const STATUSES: Record<string, TestResult["status"]> = { ok: "passed", FAILED: "failed", ignored: "skipped" };

/** Stable Rust has no machine format for results, so this reads libtest's fixed text. */
export const cargo: TestRunner = {
  name: "cargo",
  invocation: /(^|\s)cargo test(\s|$)/,
  command(base, _, only) {
    const all = base
      .replace(/ (-q|--quiet|--no-fail-fast)(?=\s|$)/g, "")
      .replace("cargo test", "cargo test --no-fail-fast");
    return only ? `${all}${/ --( |$)/.test(all) ? "" : " --"} ${words(only)}` : all;
  },
  read({ output }) {
    const results: TestResult[] = [];
    let target = new Map<string, TestResult>();
    let scope = "";
    let explaining: TestResult | undefined;
    for (const line of splitLines(output)) {
      const started = /^\s+(?:Running (?:unittests )?(\S+) \(.*\/(\w+)-\w+\)|(Doc-tests \S+))$/.exec(line);
      const [, title = "", outcome = ""] =
        /^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED|ignored)/.exec(line) ?? [];
      const status = STATUSES[outcome];
      if (started) [scope, target] = [started.slice(1).filter(Boolean).join(" "), new Map()];
      else if (status) {
        const name = title.replace(/ ?\(line \d+\).*/, "");
        const result = { scope, name, status, selector: name.includes(" ") ? undefined : name, message: "" };
        results.push(result);
        target.set(title, result);
      } else if (/^(---- .* ----|failures:|test result:.*)$/.test(line)) explaining = target.get(line.slice(5, -12));
      else if (explaining) explaining.message += `${line}\n`;
    }
    return results;
  },
};
