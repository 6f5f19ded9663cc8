import { compareText } from "../../../core/text.ts";
import { asJson, asList, entriesWithoutExtensions, isJson, type Json, resolved } from "../spec/json.ts";

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

/** One operation, the same whichever version of the format it was written in. */
export interface Operation {
  method: string;
  path: string;
  /** A webhook or a callback: the server sends the request. */
  reversed: boolean;
  node: Json;
  root: Json;
  pathItem: Json;
}

/** By a key in which path variables have no names. */
export function operationsOf(root: Json): Map<string, Operation> {
  const operations = new Map<string, Operation>();
  const add = (path: string, identity: string, item: unknown, reversed: boolean) => {
    const pathItem = { ...resolved(item), ...asJson(item) };
    for (const method of METHODS) {
      if (!isJson(pathItem[method])) continue;
      const node = resolved(pathItem[method]);
      const key = `${method} ${identity}`;
      // Two paths may differ only in their variables' names, though the format forbids it.
      operations.set(operations.has(key) ? `${key} ${path}` : key, {
        method: method.toUpperCase(),
        path,
        reversed,
        node,
        root,
        pathItem,
      });
      if (reversed) continue;
      for (const [name, callback] of Object.entries(asJson(node.callbacks)))
        for (const [url, target] of entriesWithoutExtensions(resolved(callback)))
          add(`${path} callback ${name}`, `${key} ${url}`, target, true);
    }
  };
  const paths = entriesWithoutExtensions(resolved(root.paths)).sort(([a], [b]) => compareText(a, b));
  for (const [path, item] of paths) add(path, path.replace(/\{[^{}]*\}/g, "{}"), item, false);
  for (const [name, item] of Object.entries(resolved(root.webhooks ?? root["x-webhooks"])))
    add(`webhook ${name}`, `webhook ${name}`, item, true);
  return operations;
}

export function isSwagger({ root }: Operation): boolean {
  return root.openapi === undefined;
}

/** Path-level parameters too. An operation's own parameter comes later, and so wins in a map. */
export function declaredParameters({ pathItem, node }: Operation): Json[] {
  return [...asList(pathItem.parameters), ...asList(node.parameters)].map(resolved);
}
