import { type SpecDocument, SpecError } from "./document.ts";
import { isJson } from "./json.ts";
import { findOffsets, type KeyTree } from "./offsets.ts";

/** An object of a spec, or one of its keys. */
export interface Spot {
  node: object;
  key?: string;
}

export interface Place {
  file: string;
  line: number;
  /** The keys that lead to the spot's object. A parameter goes by its name, which reordering leaves alone. */
  trail: string[];
}

interface Step {
  value: object;
  key: string;
  parent?: Step;
}

/** Where each spot is written. A spot whose object is in none of the documents is left out. */
export function findPlaces<T extends Spot>(documents: Iterable<SpecDocument>, spots: readonly T[]): Map<T, Place> {
  const places = new Map<T, Place>();
  if (spots.length === 0) return places;
  const wanted = new Set(spots.map((spot) => spot.node));
  for (const document of documents) {
    const routes = findRoutes(document.root, wanted);
    if (routes.size === 0) continue;
    const tree: KeyTree = { children: new Map() };
    const found = spots.flatMap((spot) => {
      const route = routes.get(spot.node);
      if (!route) return [];
      const keys = [...route.map((step) => step.key), ...(spot.key === undefined ? [] : [spot.key])];
      return [{ spot, route, branch: addBranch(tree, keys) }];
    });
    findOffsets(document, tree);
    const offsets = found.map(({ branch }) => branch.findLast(({ offset = -1 }) => offset >= 0)?.offset ?? 0);
    const lines = linesAt(document.text, offsets);
    found.forEach(({ spot, route }, index) => {
      places.set(spot, { file: document.path, line: lines.get(offsets[index] ?? 0) ?? 1, trail: route.map(stableKey) });
    });
  }
  return places;
}

export function errorAt(documents: readonly SpecDocument[], spot: Spot, problem: string): SpecError {
  const place = findPlaces(documents, [spot]).get(spot);
  return new SpecError(place?.file ?? documents[0]?.path ?? "spec", place?.line ?? 1, problem);
}

function stableKey({ key, value, parent }: Step): string {
  const isParameter = parent?.key === "parameters" && Array.isArray(parent.value);
  return isParameter && isJson(value) && value.name !== undefined ? `${value.in} ${value.name}` : key;
}

/** In the order of the text, so that an aliased object is found at its anchor. */
function findRoutes(root: unknown, wanted: ReadonlySet<object>): Map<object, Step[]> {
  const routes = new Map<object, Step[]>();
  const stack: Step[] = isJson(root) ? [{ value: root, key: "" }] : [];
  for (let step = stack.pop(); step; step = stack.pop()) {
    if (wanted.has(step.value) && !routes.has(step.value)) {
      const route: Step[] = [];
      for (let above = step; above.parent; above = above.parent) route.push(above);
      routes.set(step.value, route.reverse());
    }
    for (const key of Object.keys(step.value).reverse()) {
      const value = (step.value as Record<string, unknown>)[key];
      if (typeof value === "object" && value !== null) stack.push({ value, key, parent: step });
    }
  }
  return routes;
}

function addBranch(root: KeyTree, keys: string[]): KeyTree[] {
  let tree = root;
  return keys.map((key) => {
    const child = tree.children.get(key) ?? { children: new Map() };
    tree.children.set(key, child);
    tree = child;
    return child;
  });
}

function linesAt(text: string, offsets: number[]): Map<number, number> {
  const lines = new Map<number, number>();
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const offset of offsets.toSorted((a, b) => a - b)) {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    lines.set(offset, line);
  }
  return lines;
}
