import { type Command, InvalidArgumentError } from "commander";
import { readRound } from "../review/round/read-round.ts";
import { renderRound } from "../rounds/render.ts";
import { type Round, RoundRequest } from "../rounds/round.ts";
import { atLeastOne } from "./options.ts";
import { EXIT, interruptSignal, print, printJson } from "./output.ts";
import { showProgress } from "./progress.ts";

type Flags = Omit<RoundRequest, "pull" | "bots"> & { bot?: string[]; json?: boolean; quiet?: boolean };

export function define(command: Command): void {
  command
    .argument("<pr>", "the pull request's number or URL")
    .option(
      "--bot <name>",
      "await this bot (repeatable; default: every known bot that has appeared)",
      (name, names: string[] = []) => [...names, name],
    )
    .option("--wait", "poll until every bot has settled")
    .option("--timeout-minutes <minutes>", "how long to wait (default: 20)", minutes)
    .option("--verify", "take the bots' open findings through Onus's verifier and proofs")
    .option("--model <model>", "the model for --verify, as for `onus review`")
    .option("--base-url <url>", "the model server's address")
    .option("--max-tokens <tokens>", "verify within this many tokens", (value) => Math.floor(atLeastOne(value)))
    .option("--no-run", "run none of the reviewed code")
    .option("--trust", "run the reviewed code even with no sandbox")
    .option("--host <host>", "the forge's host")
    .option("--json", "print the round as JSON")
    .option("--quiet", "show no progress")
    .action(async (pull: string, { bot, json, quiet, ...flags }: Flags) => {
      const { onEvent, stop } = showProgress({ quiet });
      const hooks = { onEvent, signal: interruptSignal() };
      const round = await readRound(process.cwd(), { ...flags, pull, bots: bot }, hooks).finally(stop);
      if (json) printJson(round);
      else print(renderRound(round));
      process.exitCode = exitCode(round);
    });
}

function minutes(value: string): number {
  const parsed = RoundRequest.shape.timeoutMinutes.safeParse(Number(value)).data;
  if (!parsed) throw new InvalidArgumentError("Give a number above 0, and at most 1440.");
  return parsed;
}

function exitCode({ clean, verification }: Round): number {
  if (verification?.status === "failed") return EXIT.failed;
  if (verification?.status === "waiting") return EXIT.waiting;
  return clean ? EXIT.done : EXIT.gate;
}
