import type { Comparison } from "./comparison.ts";
import { inNew, inOld, type Pair } from "./difference.ts";
import type { Json } from "./spec/json.ts";

const ANNOTATIONS = ["summary", "description", "deprecated", "operationId"] as const;

/** On each side, the first node that has an annotation speaks for the rest. */
export function compareAnnotations(comparison: Comparison, nodes: Pair<readonly Json[]>): void {
  for (const key of ANNOTATIONS) {
    const before = nodes.old.find((node) => node[key]);
    const after = nodes.new.find((node) => node[key]);
    if (before?.[key] === after?.[key] || typeof (after ?? before)?.[key] === "object") continue;
    const at = after ? inNew(after, key) : inOld(before as Json, key);
    const action = before && after ? "changed" : after ? "added" : "removed";
    if (key === "deprecated")
      comparison.note({
        rule: after ? "deprecated" : "undeprecated",
        effect: "informs",
        at,
        text: after ? "is now deprecated" : "is no longer deprecated",
      });
    else {
      const rule = `${key === "operationId" ? "operation-id" : key}-${action}`;
      comparison.note({ rule, effect: "informs", at, text: `${key} was ${action}`, facts: after?.[key] });
    }
  }
}
