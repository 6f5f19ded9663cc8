import { beforeAll, expect, test } from "vitest";
import { graphTool } from "../../src/agents/tools/graph.ts";
import { Diagram } from "../../src/core/diagram.ts";
import { estimateTokens } from "../../src/core/text.ts";
import { contextPack } from "../../src/graph/context-pack.ts";
import { checkDiagram } from "../../src/graph/diagrams.ts";
import { onus } from "../support/cli.ts";
import { makeChange } from "./change.ts";

const steps = (from) => Array.from({ length: 30 }, (_, index) => `  sum += step${from + index};\n`).join("");
const price = (middle) =>
  `import { round } from "./money";\nexport function price(sum: number) {\n${steps(0)}  ${middle}\n${steps(30)}  return sum;\n}\n`;
const FILES = {
  "src/money.ts":
    "export interface Money {\n  cents: number;\n}\nexport function round(value: number): number {\n  return value;\n}\n",
  "src/price.ts": price("sum *= 2;"),
  "src/cart.ts": `import type { Money } from "./money";
import { price } from "./price";
export class Cart {
  paid?: Money;
  total() {
    return price(
      7,
    );
  }
  clear() {}
}
`,
  "src/order.ts": `import { Cart } from "./cart";
export const OPEN = 1;
export const PAID = 2;
export function pay(state: number) {
  new Cart().total();
  return state === OPEN ? PAID : state;
}
export const guess = (thing: any) => thing.total();
`,
  "test/cart.test.ts": 'import { Cart } from "../src/cart";\nnew Cart().total();\n',
  "notes.txt": "Text.\n",
};

let change = {};
beforeAll(async () => {
  change = await makeChange(FILES, { "src/price.ts": price("sum = round(sum);") });
});
const pack = (tokenBudget) =>
  contextPack({ files: change.files, graph: change.graphs.head, tree: change.context.trees.head, tokenBudget });

test("a pack holds the rest of the definition, its callers, what it calls and its tests", async () => {
  const text = await pack(4000);
  expect(text).toContain("src/price.ts:2-65 price\n2 export function price(sum: number) {\n3   sum += step0;");
  expect(text).toContain("29   sum += step26;\n37   sum += step33;");
  expect(text).toContain("src/cart.ts:6 in Cart.total: return price( 7, );");
  expect(text).toMatch(/src\/money\.ts:4-6 .*round\(value: number\): number/);
  expect(text).toContain("test/cart.test.ts:2 reaches price through total");
  expect(text).not.toContain("Left out");
});

test("a small budget is kept, gives up the far lines first, and says so", async () => {
  const text = await pack(450);
  expect(text).toContain("src/cart.ts:6");
  expect(text).toContain("step26;");
  expect(text).not.toContain("step1;");
  expect(text).toContain("Left out for room: 1 definition (part of src/price.ts:2-65).");
  for (let budget = 0; budget < 900; budget += 47)
    expect(estimateTokens(await pack(budget))).toBeLessThanOrEqual(budget);
});

test("the graph tool answers in words", async () => {
  const tool = graphTool(async () => change.graphs.head);
  const answer = await tool.run({ symbol: "Cart.total()" });
  expect(answer).toMatch(/^src\/cart\.ts:5-9 total\(\)/);
  expect(answer).toContain("  src/order.ts:5 in pay\n");
  expect(answer).toContain("  src/order.ts:8 in guess (by name)\ncallees:\n  src/price.ts:2-65 price");
  expect(await tool.run({ symbol: "nothing" })).toContain("no definition named nothing");
  expect(await graphTool(async () => undefined).run({ symbol: "pay" })).toContain("no code graph");
});

test("each edge of a diagram gets its place in the code, or none", () => {
  const named = (...names) => names.map((name) => ({ name, fields: [] }));
  const arrows = (...triples) => triples.map(([from, to, label]) => ({ from, to, label, cardinality: "one-to-one" }));
  const supports = (draft, edges, graph = change.graphs.head) =>
    Diagram.parse(checkDiagram({ title: "T", ...draft }, graph))[edges].map(
      ({ support }) => support && `${support.path}:${support.line}`,
    );
  const sequence = {
    kind: "sequence",
    participants: [...named("pay", "Cart", "guess", "Bank"), { name: "Pricing", symbol: "src/price.ts" }],
    messages: arrows(
      ["pay", "Cart", "total()"],
      ["Cart", "Pricing", "asks"],
      ["pay", "Cart", "clear()"],
      ["Cart", "pay", "back"],
      ["guess", "Cart", "total()"],
      ["pay", "Bank", "invented"],
    ),
  };
  expect(supports(sequence, "messages")).toEqual(["src/order.ts:5", "src/cart.ts:6", null, null, null, null]);
  expect(checkDiagram(sequence, undefined).messages.every(({ support }) => support === null)).toBe(true);
  const relations = arrows(["Money", "Cart", "pays for"], ["Money", "OPEN", "has"]);
  expect(
    supports({ kind: "entityRelation", entities: named("Cart", "Money", "OPEN"), relations }, "relations"),
  ).toEqual(["src/cart.ts:4", null]);
  const transitions = arrows(["OPEN", "PAID", "pay"], ["OPEN", "PAID", "price"]);
  expect(
    supports({ kind: "stateMachine", states: named("OPEN", "PAID"), initial: "OPEN", transitions }, "transitions"),
  ).toEqual(["src/order.ts:6", null]);
});

test("onus impact lists dependents by distance, and explains what it cannot answer", async () => {
  const { root } = change.repository;
  const { json } = await onus(`${root}/src`, ["impact", "money.ts", "--depth", "3", "--json"]);
  const depths = Object.fromEntries(json.nodes.map(({ id, depth }) => [id, depth]));
  expect(depths).toMatchObject({ "src/money.ts#round": 0, "src/price.ts#price": 1, "src/cart.ts#Cart.total": 2 });
  expect(json.edges).toContainEqual(
    expect.objectContaining({ source: "src/price.ts#price", target: "src/money.ts#round", kind: "call" }),
  );

  const near = await onus(root, ["impact", "src/price.ts", "--depth", "1"]);
  expect(near.stdout).toMatch(/src\/cart\.ts:6 +Cart\.total calls price/);
  expect(near.stdout).not.toContain("order.ts");
  expect((await onus(root, ["impact", "notes.txt", "--json"])).json).toEqual({ indexed: false, nodes: [], edges: [] });
  expect(await onus(root, ["impact", "src/gone.ts"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("src/gone.ts"),
  });
  expect(await onus(root, ["impact", "src/price.ts", "--depth", "7"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("1 to 6"),
  });
});
