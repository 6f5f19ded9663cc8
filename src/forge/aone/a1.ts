import { execa } from "execa";
import semver from "semver";
import { z } from "zod";
import { parseJson, shorten } from "../../core/text.ts";
import { ForgeError, type ForgeFailure } from "../forge.ts";

const OLDEST = "0.1.90";
const TIME_LIMIT_MS = 120_000;

/** `a1` documents no exit codes, so its words are all there is to go by. */
const FAILURES: [RegExp, ForgeFailure, string][] = [
  [/\b401\b|unauthori[sz]ed|not (logged|authenticated)/i, "unauthenticated", "Run `a1 auth login`."],
  [/\b403\b|forbidden|permission/i, "forbidden", "Check this account's rights on the repository."],
  [/\b404\b|not found/i, "not-found", "Check the id and the repository."],
];

export type A1 = <Shape extends z.ZodType>(args: string[], shape: Shape) => Promise<z.infer<Shape>>;

/** Runs `a1`, once its version is known to do. No call is repeated. */
export function openA1(signal?: AbortSignal): A1 {
  async function run(args: string[]): Promise<string> {
    const result = await execa("a1", args, { reject: false, input: "", timeout: TIME_LIMIT_MS, cancelSignal: signal });
    signal?.throwIfAborted();
    if (result.code === "ENOENT")
      throw new ForgeError("unreachable", `Aone Code needs the \`a1\` CLI, ${OLDEST} or newer. Put it on PATH.`);
    if (!result.failed) return result.stdout;
    const said = result.stderr || result.stdout || (result.code ?? result.signal ?? `exit ${result.exitCode}`);
    const [, kind = "unreachable", remedy = "Run again."] = FAILURES.find(([words]) => words.test(said)) ?? [];
    throw new ForgeError(kind, `\`${commandName(args)}\` failed: ${shorten(said.trim(), 500)}. ${remedy}`);
  }

  async function checkVersion(): Promise<void> {
    const version = semver.valid(/\d+\.\d+\.\d+/.exec(await run(["--version"]))?.[0]);
    if (version && semver.lt(version, OLDEST))
      throw new ForgeError(
        "rejected",
        `This \`a1\` is ${version}, and Onus needs ${OLDEST} or newer. Upgrade it the way you installed it, and check with \`a1 --version\`.`,
      );
  }

  let checked: Promise<void> | undefined;
  return async (args, shape) => {
    checked ??= checkVersion();
    await checked;
    const output = await run([...args, "--format", "json"]);
    const parsed = shape.safeParse(parseJson(output));
    if (parsed.success) return parsed.data;
    throw new ForgeError(
      "unreachable",
      `\`${commandName(args)}\` printed something that Onus does not know. Please report it, with \`a1 --version\`:\n${z.prettifyError(parsed.error)}`,
    );
  };
}

function commandName(args: string[]): string {
  const options = args.findIndex((arg) => arg.startsWith("--"));
  return ["a1", ...(options > 0 ? args.slice(0, options) : args)].join(" ");
}
