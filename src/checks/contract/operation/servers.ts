import type { Comparison } from "../comparison.ts";
import { inNew, listed, mapPair, missingFrom, type Pair } from "../difference.ts";
import { asJson, asList } from "../spec/json.ts";
import type { Operation } from "./operations.ts";

function serversOf({ root, pathItem, node }: Operation): string[] {
  if (root.basePath !== undefined || root.host !== undefined)
    return [`${root.host ? `//${root.host}` : ""}${root.basePath ?? ""}`];
  return asList(node.servers ?? pathItem.servers ?? root.servers).map((server) => {
    const { url, variables } = asJson(server);
    return String(url).replace(/\{([^{}]*)\}/g, (variable, name: string) =>
      String(asJson(asJson(variables)[name]).default ?? variable),
    );
  });
}

/** Hosts differ from one deployment to the next; the base path is a part of every endpoint's address. */
export function compareServers(comparison: Comparison, operations: Pair<Operation>): void {
  const bases = mapPair(operations, (operation) =>
    serversOf(operation).map((url) => url.replace(/^([^/]*\/\/)?[^/]*/, "").replace(/\/$/, "") || "/"),
  );
  const gone = [...new Set(missingFrom(bases.old, new Set(bases.new)))];
  if (gone.length === 0 || bases.new.length === 0) return;
  const { root, node } = operations.new;
  const at = node.servers ? inNew(node, "servers") : inNew(root, root.servers ? "servers" : "basePath");
  const text = `base path ${listed(gone)} is gone; the API is now under ${listed([...new Set(bases.new)])}`;
  comparison.note({ rule: "base-path-changed", effect: "narrows", at, text });
}
