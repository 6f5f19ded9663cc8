import type { SyntaxNode } from "../../graph/syntax/syntax-node.ts";

export interface Mutation {
  /** Completes "when …". */
  what: string;
  node: SyntaxNode;
  replacement: string;
}

type Rule = (node: SyntaxNode, extension: string) => Mutation | undefined;

const BRANCH = /^(IfStatement|ConditionalExpression|if_statement|if_expression|elif_clause|ternary_expression)$/;
const BINARY = /^(BinaryExpression|LogicalExpression|binary_expression|comparison_operator|boolean_operator)$/;
const STATEMENT = /^(ExpressionStatement|expression_statement|defer_statement)$/;
const CLEAN_UP =
  /^(await |defer )?([\w$#?]+\.)*(close|dispose|release|r?unlock|clear|clean_?up|destroy|cancel|abort|unsubscribe|disconnect|shutdown|stop|flush|reset|remove|delete|unlink|drop|free|rollback)\w*\(/i;
const OPPOSITES = [
  ["<", ">="],
  [">", "<="],
  ["==", "!="],
  ["===", "!=="],
  ["is", "is not"],
  ["in", "not in"],
];

function operands(node: SyntaxNode) {
  const [left, right] = node.children;
  if (!BINARY.test(node.type) || !left || !right || node.children.length > 2) return undefined;
  const gap = node.text.slice(left.end - node.start, right.start - node.start);
  const operator = gap.replace(/^[\s)]+|[\s(]+$/g, "");
  const at = left.end - node.start + gap.indexOf(operator);
  return { operator, before: node.text.slice(0, at), after: node.text.slice(at + operator.length) };
}

const forceGuard: Rule = (node, extension) => {
  const condition = BRANCH.test(node.type) ? node.one("test|condition") : undefined;
  if (!condition || /^let_|__name__|TYPE_CHECKING/.test(`${condition.type} ${condition.text}`)) return undefined;
  // The condition stays in Go and Rust, where a variable that nothing reads can fail the build.
  const forced = {
    ".py": "False",
    ".java": "(false)",
    ".go": `false && (${condition.text})`,
    ".rs": `false && (${condition.text})`,
  };
  return { what: "this condition is never true", node: condition, replacement: forced[extension as ".py"] ?? "false" };
};

const flipComparison: Rule = (node, extension) => {
  const parts = operands(node);
  const pair = parts && OPPOSITES.find((operators) => operators.includes(parts.operator));
  if (!parts || !pair || (parts.operator === "in" && extension !== ".py") || node.text.includes("__name__"))
    return undefined;
  const opposite = pair.find((operator) => operator !== parts.operator);
  return { what: "this comparison is flipped", node, replacement: parts.before + opposite + parts.after };
};

const dropCleanUp: Rule = (node, extension) => {
  const isStatement = STATEMENT.test(node.type) || (node.type === "call" && node.parent?.type === "block");
  if (!isStatement || !CLEAN_UP.test(node.text)) return undefined;
  return { what: "this clean-up call is dropped", node, replacement: extension === ".py" ? "pass" : "{}" };
};

const dropFallback: Rule = (node, extension) => {
  const what = "this fallback is dropped";
  const call = /^(call_expression|method_invocation)$/.test(node.type) ? node.textBefore(node.one("arguments")) : "";
  if (/\.unwrap_or(_else|_default)?$/.test(call)) return { what, node, replacement: call.replace(/_or\w*$/, "()") };
  if (call.endsWith(".orElse") && !node.text.endsWith("(null)")) return { what, node, replacement: `${call}(null)` };
  const parts = operands(node);
  const givesValue = !/^(test|condition)$/.test(node.field ?? "") && !/^\.(go|rs|java)$/.test(extension);
  const isFallback = parts?.operator === "??" || (givesValue && /^(\|\||or)$/.test(parts?.operator ?? ""));
  return parts && isFallback ? { what, node, replacement: parts.before.trimEnd() } : undefined;
};

const RULES = [dropCleanUp, dropFallback, forceGuard, flipComparison];

export function mutationsIn(node: SyntaxNode, extension: string): Mutation[] {
  return [
    ...RULES.flatMap((rule) => rule(node, extension) ?? []),
    ...node.children.flatMap((child) => mutationsIn(child, extension)),
  ];
}
