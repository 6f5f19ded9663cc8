import { eventIterator, ORPCError, os, ValidationError } from "@orpc/server";
import { z } from "zod";
import { UserError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { changeHandlers } from "./handlers/changes.ts";
import { decisionHandlers } from "./handlers/decisions.ts";
import { fixHandlers } from "./handlers/fix.ts";
import { forgeHandlers } from "./handlers/forge.ts";
import { graphHandlers } from "./handlers/graph.ts";
import { repositoryHandlers } from "./handlers/repositories.ts";
import { resultHandlers } from "./handlers/results.ts";
import { runHandlers } from "./handlers/runs.ts";
import { OPERATIONS, type Operation } from "./operations.ts";
import { type Handlers, NotFound, type Studio } from "./studio.ts";

const HANDLERS: Handlers = {
  ...changeHandlers,
  ...decisionHandlers,
  ...fixHandlers,
  ...forgeHandlers,
  ...graphHandlers,
  ...repositoryHandlers,
  ...resultHandlers,
  ...runHandlers,
};

function procedure(name: string, summary: string, input: z.ZodType) {
  const operationId = `review_studio.${name}`;
  return os
    .$context<Studio>()
    .use(async ({ next }) => {
      try {
        return await next();
      } catch (error) {
        throw wireError(error);
      }
    })
    .route({ method: "POST", path: `/rpc/${operationId}`, operationId, summary })
    .input(input);
}

function proceduresOf(name: Operation) {
  const { summary, input, output, watch }: { summary: string; input: z.ZodType; output: z.ZodType; watch?: true } =
    OPERATIONS[name];
  const handle = (input: unknown, studio: Studio) => HANDLERS[name](input as never, studio);
  const call = procedure(name, summary, input)
    .output(output)
    .handler(({ input, context }) => handle(input, context).finally(() => context.watches.poll()));
  if (!watch) return { [name]: call };

  const watchName = `watch${name.charAt(0).toUpperCase()}${name.slice(1)}`;
  const stream = procedure(watchName, `${summary}: the present value, then each change`, input)
    .output(eventIterator(output))
    .handler(({ input, context, signal }) => {
      const read = () => handle(input, context).catch((error: unknown) => Promise.reject(wireError(error)));
      return context.watches.open(JSON.stringify([name, input]), read, signal as AbortSignal);
    });
  return { [name]: call, [watchName]: stream };
}

export const router = Object.assign({}, ...(Object.keys(OPERATIONS) as Operation[]).map(proceduresOf));

function wireError(error: unknown): unknown {
  if (error instanceof UserError) {
    return new ORPCError(error instanceof NotFound ? "NOT_FOUND" : "BAD_REQUEST", { message: error.message });
  }
  if (!(error instanceof ORPCError)) {
    process.stderr.write(`${printable(String(error instanceof Error ? error.stack : error))}\n`);
    return new ORPCError("INTERNAL_SERVER_ERROR", { message: `Unexpected error; please report it. ${error}` });
  }
  if (!(error.cause instanceof ValidationError)) return error;
  return new ORPCError(error.code, { message: `${error.message}:\n${z.prettifyError(error.cause)}` });
}
