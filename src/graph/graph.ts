export type NodeKind = "file" | "function" | "method" | "class" | "interface" | "type" | "variable" | "module";

/** What a call must pass. Absent where the language or the definition does not say for sure. */
export interface Parameters {
  /** In order, without a receiver such as `self`. */
  list: { name: string; required: boolean; keywordOnly?: boolean }[];
  variadic: boolean;
}

export interface GraphNode {
  /** A file's path, or `path#Qualified.name`. It holds no line, so it is the same on both sides of a change. */
  id: string;
  name: string;
  kind: NodeKind;
  path: string;
  line: number;
  endLine: number;
  exported: boolean;
  /** The definition's head, on one line. */
  signature?: string;
  parameters?: Parameters;
}

export interface GraphEdge {
  /** The innermost definition around the use, or its file. */
  source: string;
  target: string;
  kind: "call" | "import" | "inherit" | "reference";
  /** Only a `resolved` edge (through scope or an import) may support a finding or a diagram. */
  certainty: "resolved" | "guessed";
  /** Where the use is. */
  path: string;
  line: number;
  /** What a call passes. With `spread`, the true count is unknown. */
  arguments?: { positional: number; keywords: string[]; spread: boolean };
}

export interface IndexStats {
  /** Files in the graph. Skipped ones are not among them. */
  files: number;
  /** Those whose facts were not in the store already. */
  parsed: number;
  /** `files`, by language. */
  languages: Record<string, number>;
  skipped: { path: string; reason: string }[];
  /** Files in the graph with text that the parser passed over. A definition that seems absent there may not be. */
  partial: string[];
}

/** The code graph of one commit. Edges are resolved when they are first asked for. */
export interface CodeGraph {
  commit: string;
  stats: IndexStats;
  /** False for a file in another language, or one that was skipped. */
  covers(path: string): boolean;
  /** Every file that it covers. */
  paths(): string[];
  node(id: string): GraphNode | undefined;
  /** The file's own node first, then its definitions by line. Overloads share an id; `node` gives the first. */
  nodesIn(path: string): GraphNode[];
  named(name: string): GraphNode[];
  edgesTo(id: string): GraphEdge[];
  edgesFrom(id: string): GraphEdge[];
}
