import { UserError } from "../core/errors.ts";
import type { ReviewRequest } from "../core/request.ts";
import type { Operation, Output, ParsedInput } from "./operations.ts";
import type { Repositories } from "./repositories.ts";
import type { IndexState } from "./views.ts";
import type { Watches } from "./watches.ts";

/** What one server's handlers share. All that must outlive it is in the databases. */
export interface Studio {
  repositories: Repositories;
  watches: Watches;
  /** From the flags of `onus studio`. */
  defaults: Pick<ReviewRequest, "model" | "baseUrl" | "trust">;
  /** The reviews that this process is working on. */
  runs: Set<Promise<unknown>>;
  /** By repository, while it is being indexed or after that failed. */
  indexing: Map<string, IndexState>;
  /** Aborts when the server stops. */
  signal: AbortSignal;
}

export type Handlers = {
  [Name in Operation]: (input: ParsedInput<Name>, studio: Studio) => Promise<Output<Name>>;
};

/** Answered with 404. */
export class NotFound extends UserError {}
