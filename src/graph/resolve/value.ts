import { FOREIGN } from "../index/chain.ts";
import type { Entity } from "./entities.ts";

/** What a chain comes to. Undefined is unknown. */
export type Value = Entity | { element: Value } | { result: Value } | typeof FOREIGN | undefined;

export function asEntity(value: Value): Entity | undefined {
  return typeof value === "object" && "sites" in value ? value : undefined;
}

// The standard collections of most languages agree on these names.
const GIVES_ELEMENT = /^(get|at|find|findLast|pop|shift|first|last|peek|poll|front|back|First|Last|Single)$/;
const GIVES_COLLECTION =
  /^(filter|slice|values|sort|toSorted|reverse|concat|copy|iter|iter_mut|into_iter|Where|ToList)$/;

export function collectionMember(collection: { element: Value }, name: string): Value {
  if (GIVES_ELEMENT.test(name)) return { result: collection.element };
  return GIVES_COLLECTION.test(name) ? { result: collection } : FOREIGN;
}
