import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import type { CodeGraph } from "../../src/graph/graph.ts";
import { callersBothWays, callsOf, edgesOf, graphOf } from "./edges.ts";

const FILES = {
  "tsconfig.base.json":
    '\ufeff{\r\n// Comments are allowed.\r\n"compilerOptions": {"paths": {"@app/*": ["./app/src/*"],},},}',
  "app/tsconfig.json": '{"extends": "../tsconfig.base"}',
  "app/package.json": '{"name": "app", "imports": {"#log": "./src/log.js"}}',
  "app/src/log.ts": "export default function log(text: string, level = 1, ...rest: unknown[]) {}",
  "app/src/util/index.ts": "export const slug = (text: string) => text;",
  "app/src/main.tsx": `
    import log from "#log";
    import { slug } from "@app/util";
    import { connect, Server, type Context } from "@acme/core";
    import * as extra from "@acme/core/extra";
    import { slug as outside } from "lodash";
    export function imports() { log("a", ...[]); slug("a"); extra.more(); outside(); }
    export async function types() { const db = await connect(); db.tables.map((table) => table.drop()); }
    export function callbacks() { new Server().route("/", (context) => context.reply()); }
    export function shadows(slug, unknown) { slug(); { const log = 1; log(); } unknown.drop(); }
    export async function dynamic() { const { more } = await import("@acme/core/extra"); more(); }
    export const View = () => <Panel render={slug} />;
    function Panel(props: { context: Context }) {}
    export class Big extends Server { start() { super.route(); } }`,
  "core/package.json": '{"name": "@acme/core", "exports": {".": {"types": "./dist/index.d.ts"}, "./*": "./dist/*.js"}}',
  "core/src/index.ts":
    'export { open as connect } from "./db.js"; export * from "./server.js"; export * from "./index.js";',
  "core/src/extra.ts":
    "export function more(a: string): void; export function more(a: number): void; export function more(a) {}",
  "core/src/db.ts":
    "class Table { drop() {} } interface Db { tables: Table[] } export async function open(): Promise<Db> {}",
  "core/src/server.ts":
    "export class Context { reply() {} } type Handler = (c: Context) => void; export class Server { route(path: string, handler: Handler) {} }",
  "cjs/parts.js":
    "function first() {}\nmodule.exports = { renamed: first, second() {} };\nmodule.exports.third = () => {};",
  "cjs/whole.js": "function Parser() {}\nParser.prototype.parse = function () {};\nmodule.exports = Parser;",
  "cjs/use.js":
    'const { renamed } = require("./parts"), parts = require("./parts"), P = require("./whole");\nfunction run() { renamed(); parts.second(); parts.third(); new P().parse(); }',
};

let graph: CodeGraph;
beforeAll(async () => {
  graph = await graphOf(FILES);
});

test.each([
  ["imports", ["app/src/log.ts#log", "app/src/util/index.ts#slug", "core/src/extra.ts#more"]],
  ["types", ["core/src/db.ts#open", "core/src/db.ts#Table.drop"]],
  ["callbacks", ["core/src/server.ts#Server", "core/src/server.ts#Context.reply", "core/src/server.ts#Server.route"]],
  ["shadows", ["core/src/db.ts#Table.drop?"]],
  ["dynamic", ["core/src/extra.ts#more"]],
  ["View", ["app/src/main.tsx#Panel"]],
  ["Big.start", ["core/src/server.ts#Server.route"]],
])("the calls of %s", (name, targets) => {
  expect(callsOf(graph, `app/src/main.tsx#${name}`)).toEqual(targets);
});

test("CommonJS exports are followed", () => {
  expect(callsOf(graph, "cjs/use.js#run")).toEqual([
    "cjs/parts.js#first",
    "cjs/parts.js#second",
    "cjs/parts.js#third",
    "cjs/whole.js#Parser",
    "cjs/whole.js#Parser.parse",
  ]);
  expect(graph.node("cjs/parts.js#first").exported).toBe(true);
});

test("named imports, mentions and bases have edges", () => {
  expect(edgesOf(graph, "app/src/main.tsx")).toEqual(
    expect.arrayContaining(["import core/src/index.ts", "import core/src/db.ts#open"]),
  );
  expect(edgesOf(graph, "app/src/main.tsx#View")).toContain("reference app/src/util/index.ts#slug");
  expect(edgesOf(graph, "app/src/main.tsx#Panel")).toEqual(["reference core/src/server.ts#Context"]);
  expect(edgesOf(graph, "app/src/main.tsx#Big")).toEqual(["inherit core/src/server.ts#Server"]);
});

test("parameters are given only where they are sure", () => {
  expect(graph.node("app/src/log.ts#log")).toMatchObject({
    signature: "function log(text: string, level = 1, ...rest: unknown[])",
    parameters: {
      list: [
        { name: "text", required: true },
        { name: "level", required: false },
      ],
      variadic: true,
    },
  });
  expect(graph.edgesTo("app/src/log.ts#log").at(-1).arguments).toEqual({ positional: 1, keywords: [], spread: true });
  expect(graph.node("core/src/extra.ts#more").parameters).toBeUndefined();
});

test("callers found on demand are those of a full resolution", () => {
  const [lazy, full] = callersBothWays(graph);
  expect(lazy).toEqual(full);
});

test("in any web of `export *`, cycles included, a name resolves just when its module can be reached", async () => {
  const MODULES = 6;
  const web = fc.array(fc.uniqueArray(fc.nat(MODULES - 1), { maxLength: 3 }), {
    minLength: MODULES,
    maxLength: MODULES,
  });
  const webs = fc.sample(web, { seed: 3, numRuns: 40 });
  const files = {};
  for (const [w, links] of webs.entries()) {
    for (const [m, targets] of links.entries())
      files[`w${w}/m${m}.ts`] =
        `${targets.map((to) => `export * from "./m${to}";`).join("")} export function f${m}() {}`;
    files[`w${w}/use.ts`] = `import * as all from "./m0"; ${links.map((_, m) => `all.f${m}();`).join("")}`;
  }
  const tangled = await graphOf(files);
  for (const [w, links] of webs.entries()) {
    const reached = new Set([0]);
    for (const m of reached) for (const to of links[m]) reached.add(to);
    expect(callsOf(tangled, `w${w}/use.ts`)).toEqual([...reached].sort().map((m) => `w${w}/m${m}.ts#f${m}`));
  }
});
