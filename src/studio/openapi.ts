import { OpenAPIGenerator } from "@orpc/openapi";
import { ZodToJsonSchemaConverter } from "@orpc/zod/zod4";
import { z } from "zod";
import { Axis } from "../core/axis.ts";
import { CiSignal } from "../core/ci.ts";
import { Cohort } from "../core/cohort.ts";
import { ContractChange } from "../core/contract.ts";
import { Decision } from "../core/decision.ts";
import { DependencyDiff } from "../core/dependency.ts";
import { Diagram } from "../core/diagram.ts";
import { Finding } from "../core/finding.ts";
import { Impact } from "../core/impact.ts";
import { Review, Usage } from "../core/review.ts";
import { Snapshot } from "../core/snapshot.ts";
import { router } from "./router.ts";
import { DEFAULT_PORT } from "./server.ts";
import { RepositoryView, RunSummary, Status } from "./views.ts";

const Failure = z.object({ code: z.string(), status: z.int(), message: z.string() });
const SHARED = {
  Axis,
  CiSignal,
  Cohort,
  ContractChange,
  Decision,
  DependencyDiff,
  Diagram,
  Failure,
  Finding,
  Impact,
  RepositoryView,
  Review,
  RunSummary,
  Snapshot,
  Status,
  Usage,
};

export async function openApiDocument() {
  const document = await new OpenAPIGenerator({ schemaConverters: [new ZodToJsonSchemaConverter()] }).generate(router, {
    info: { title: "Onus Studio", version: "1" },
    servers: [{ url: `http://127.0.0.1:${DEFAULT_PORT}` }],
    security: [{ token: [] }],
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Failure: {
          description: "The message names the cause and the remedy.",
          content: { "application/json": { schema: { $ref: "#/components/schemas/Failure" } } },
        },
      },
    },
    commonSchemas: Object.fromEntries(
      Object.entries(SHARED).map(([name, schema]) => [name, { schema, strategy: "output" }]),
    ),
  });
  for (const path of Object.values(document.paths ?? {})) {
    Object.assign(path?.post?.responses ?? {}, { default: { $ref: "#/components/responses/Failure" } });
  }
  return document;
}
