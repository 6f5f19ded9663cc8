import { readRound } from "../../review/round/read-round.ts";
import { RoundRequest } from "../../rounds/round.ts";
import { tool } from "./tool.ts";

export const roundTools = {
  read_round: tool({
    description:
      "What review bots have said about a pull request's current head, with its CI and the next step. Writes nothing.",
    input: RoundRequest.pick({ pull: true, bots: true, wait: true, timeoutMinutes: true }).shape,
    readOnly: true,
    run: (request, { cwd, signal, onEvent }) => readRound(cwd, request, { signal, onEvent }),
  }),
};
