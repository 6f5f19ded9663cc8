import type { Diagram, DiagramDraft } from "../core/diagram.ts";
import type { CodeGraph, GraphEdge, GraphNode } from "./graph.ts";
import { findSymbols, isCallable } from "./symbols.ts";

type Element = { name: string; symbol?: string };
type Arrow = { from: string; to: string; label: string };
/** The edges of the graph that would bear an arrow out, given the definitions that its ends stand for. */
type Rule = (graph: CodeGraph, from: GraphNode[], to: GraphNode[], arrow: Arrow) => GraphEdge[];

function between(graph: CodeGraph, from: GraphNode[], to: GraphNode[]): GraphEdge[] {
  const targets = new Set(to.map(({ id }) => id));
  return from
    .flatMap(({ id }) => graph.edgesFrom(id))
    .filter(({ certainty, target }) => certainty === "resolved" && targets.has(target));
}

/** A call in that direction. A label that names one of the receiver's functions must be a call of that one. */
const message: Rule = (graph, from, to, { label }) => {
  const words = new Set(label.match(/[\p{L}\p{N}_$]+/gu));
  const called = /^\s*(?:[\w$]+\.)*([\w$]+)\(/.exec(label)?.[1];
  const named = to.filter((node) => (called ? node.name === called : isCallable(node) && words.has(node.name)));
  return between(graph, from, called || named.length > 0 ? named : to).filter(({ kind }) => kind === "call");
};

/** Either entity may be the one that holds the other. */
const relation: Rule = (graph, from, to) =>
  [...between(graph, from, to), ...between(graph, to, from)].filter(({ kind }) => kind !== "import");

/** One state leads to the other itself, or the function that the label names uses both. */
const transition: Rule = (graph, from, to, { label }) => {
  const actors = findSymbols(graph, label).filter((actor) => between(graph, [actor], from).length > 0);
  return between(graph, [...from, ...actors], to).filter(({ kind }) => kind !== "import");
};

/** A file stands for all that it defines, and a class for its members. */
function definitionsOf(graph: CodeGraph, { name, symbol }: Element): GraphNode[] {
  return findSymbols(graph, symbol ?? name).flatMap((node) =>
    graph.nodesIn(node.path).filter(({ id }) => node.kind === "file" || id === node.id || id.startsWith(`${node.id}.`)),
  );
}

/** Gives each edge the place in the code that supports it, or null. Only resolved edges of the graph count. */
export function checkDiagram(draft: DiagramDraft, graph: CodeGraph | undefined): Diagram {
  const check = <Edge extends Arrow>(elements: Element[], arrows: Edge[], rule: Rule) => {
    const ends = new Map(elements.map((element) => [element.name, graph ? definitionsOf(graph, element) : []]));
    return arrows.map((arrow) => {
      const [edge] = graph ? rule(graph, ends.get(arrow.from) ?? [], ends.get(arrow.to) ?? [], arrow) : [];
      return { ...arrow, support: edge ? { path: edge.path, line: edge.line } : null };
    });
  };
  switch (draft.kind) {
    case "sequence":
      return { ...draft, messages: check(draft.participants, draft.messages, message) };
    case "entityRelation":
      return { ...draft, relations: check(draft.entities, draft.relations, relation) };
    case "stateMachine":
      return { ...draft, transitions: check(draft.states, draft.transitions, transition) };
  }
}
