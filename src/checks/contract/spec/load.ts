import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { shorten } from "../../../core/text.ts";
import { MAX_NESTING, parseDocument, type SpecDocument, SpecError } from "./document.ts";
import { asJson, isJson, type Json, TARGET } from "./json.ts";
import { errorAt } from "./places.ts";
import { findReferences } from "./references.ts";

/** A file's text by its path from the repository's root; undefined when there is none. */
export type ReadFile = (path: string) => Promise<string | undefined>;

/** A spec whose every `$ref` has its target. */
export interface Spec {
  root: Json;
  /** The spec's own file comes first. */
  documents: SpecDocument[];
}

/** Stands for the side on which a spec does not exist. */
export const NO_SPEC: Spec = { root: {}, documents: [] };

export function claimsToBeSpec({ root }: SpecDocument): boolean {
  const { openapi, swagger } = asJson(root);
  return ["string", "number"].includes(typeof (openapi ?? swagger));
}

export async function loadSpec(main: SpecDocument, read: ReadFile): Promise<Spec> {
  const root = specRoot(main);
  const documents = new Map([[main.path, main]]);
  const fail = (node: Json, key: string | undefined, problem: string) =>
    errorAt([...documents.values()], { node, key }, problem);
  const badReference = (node: Json, problem: string) =>
    fail(node, "$ref", `$ref "${shorten(String(node.$ref), 200)}" ${problem}`);
  const siblingsApply = /^3\.[1-9]/.test(String(root.openapi));
  const visited = new Set<object>();
  const references: Json[] = [];
  const queue: [SpecDocument, unknown][] = [[main, root]];

  for (const [document, start] of queue) {
    const { found, anchors, tooDeep } = findReferences(start, visited);
    if (tooDeep) throw fail(tooDeep, undefined, `nested over ${MAX_NESTING} levels deep. Flatten it with $ref.`);
    for (const node of found) {
      const [file = "", fragment = ""] = String(node.$ref)
        .split("#")
        .map((part) => percentDecode(part));
      if (/^([a-z][a-z\d+.-]+:|\/\/)/i.test(file))
        throw badReference(node, "is remote, and Onus fetches nothing. Copy the file into the repository.");
      const path = file ? posix.join(posix.dirname(document.path), file) : document.path;
      if (/^(\/|[a-z]:)/i.test(file) || (file && /^\.\.(\/|$)/.test(path)))
        throw badReference(node, "leads out of the repository. Move the file into it.");
      let holder = documents.get(path);
      if (!holder) {
        const text = await read(path);
        if (text === undefined) throw badReference(node, `names ${path}, which is not a file in the repository.`);
        holder = parseDocument(path, text);
        documents.set(path, holder);
      }
      const anchored = holder === document ? anchors.get(fragment) : undefined;
      const target = /^[^/]/.test(fragment) ? anchored : follow(holder.root, fragment);
      if (!isJson(target) && typeof target !== "boolean" && !Array.isArray(target))
        throw badReference(node, `points at nothing in ${path}. Mend the reference, or restore its target.`);
      node[TARGET] = target as Json | boolean;
      // Before 3.1 siblings are void. The others do no harm, and tools commonly honour them.
      if (!siblingsApply && "type" in node) delete node.type;
      references.push(node);
      queue.push([holder, target]);
    }
  }
  const looping = findLoop(references);
  if (looping) throw badReference(looping, "leads only back to itself. Point it at a definition.");
  return { root, documents: [...documents.values()] };
}

function specRoot(document: SpecDocument): Json {
  const root = asJson(document.root);
  if (!claimsToBeSpec(document))
    throw new SpecError(document.path, 1, 'not an API spec: it has no "openapi" or "swagger" version at its top.');
  const key = root.openapi === undefined ? "swagger" : "openapi";
  if (!/^[23](\.|$)/.test(String(root[key])))
    throw errorAt([document], { node: root, key }, "unknown version. Onus reads Swagger 2.0 and OpenAPI 3.");
  if (!isJson(root.paths ?? {}))
    throw errorAt([document], { node: root, key: "paths" }, '"paths" must be a map from each path to its operations.');
  return root;
}

function follow(root: unknown, pointer: string): unknown {
  let value = root;
  for (const token of pointer === "/" ? [] : pointer.split("/").slice(1)) {
    const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Json)[key];
  }
  return value;
}

function findLoop(references: Json[]): Json | undefined {
  const firstReachedFrom = new Map<Json, Json>();
  for (const start of references) {
    for (let node: Json | boolean | undefined = start; isJson(node); node = node[TARGET]) {
      if (firstReachedFrom.get(node) === start) return node;
      if (firstReachedFrom.has(node)) break;
      firstReachedFrom.set(node, start);
    }
  }
  return undefined;
}
