import { z } from "zod";
import { Decision } from "./decision.ts";

export const ContractChange = z.object({
  /** `c-` and a fingerprint of the change itself. */
  id: z.string(),
  rule: z.string(),
  subject: z.enum(["endpoint", "parameter", "schema", "response", "request-body", "header", "security", "info"]),
  action: z.enum(["added", "removed", "modified"]),
  severity: z.enum(["breaking", "non-breaking", "informational"]),
  method: z.string().optional(),
  path: z.string().optional(),
  detail: z.string(),
  /** Every operation that it touches, as `GET /pets`. */
  operations: z.array(z.string()),
  location: z.object({ file: z.string(), line: z.int(), side: z.enum(["old", "new"]) }),
  /** From a derived spec: advice that never gates. */
  derived: z.boolean().optional(),
  decision: Decision.optional(),
});
export type ContractChange = z.infer<typeof ContractChange>;
