import { isTestPath } from "../core/file-kind.ts";
import type { CodeGraph, GraphEdge, GraphNode } from "./graph.ts";

/** `Class.method`, or a file's path. */
export function qualifiedName({ id, path }: GraphNode): string {
  return id === path ? path : id.slice(path.length + 1);
}

export function isCallable({ kind }: GraphNode): boolean {
  return kind === "function" || kind === "method";
}

export function isConstructor({ name, path }: Pick<GraphNode, "name" | "path">): boolean {
  return (
    /^(constructor|__init__|__construct)$/.test(name) || /^(initialize .*\.rb|init .*\.swift)$/.test(`${name} ${path}`)
  );
}

/** Rust keeps its tests in a module of the file that they test. */
export function isTestNode(node: GraphNode): boolean {
  return isTestPath(node.path) || (node.path.endsWith(".rs") && /^tests?(\.|$)/.test(qualifiedName(node)));
}

/** The definition that this one is a member of. */
export function ownerOf(graph: CodeGraph, node: GraphNode): GraphNode | undefined {
  return node.id.endsWith(`.${node.name}`) ? graph.node(node.id.slice(0, -node.name.length - 1)) : undefined;
}

/** A Go import has an edge to every file of the package, which says nothing of any one. */
export function isImportedByPackage(id: string): boolean {
  return id.endsWith(".go") && !id.includes(".go#");
}

/** The edges to a definition. Whoever calls a class uses its constructor. */
export function usesOf(graph: CodeGraph, node: GraphNode): GraphEdge[] {
  const owner = isConstructor(node) ? ownerOf(graph, node) : undefined;
  const uses = isImportedByPackage(node.id) ? [] : graph.edgesTo(node.id);
  return owner ? [...uses, ...graph.edgesTo(owner.id).filter(({ kind }) => kind === "call")] : uses;
}

export function edgesOutOf(graph: CodeGraph, path: string): GraphEdge[] {
  return [...new Set(graph.nodesIn(path).map(({ id }) => id))].flatMap((id) => graph.edgesFrom(id));
}

/** What a person or a model may mean by `name`, `Class.name`, `path#name` or a path. */
export function findSymbols(graph: CodeGraph, query: string): GraphNode[] {
  const exact = graph.node(query);
  if (exact) return [exact];
  const hash = query.lastIndexOf("#");
  const path = query.slice(0, Math.max(hash, 0));
  const name = query
    .slice(hash + 1)
    .replace(/\(.*$/, "")
    .replace(/::|->/g, ".")
    .trim();
  return graph
    .named(name.slice(name.lastIndexOf(".") + 1))
    .filter((node) => `.${qualifiedName(node)}`.endsWith(`.${name}`) && node.path.endsWith(path));
}
