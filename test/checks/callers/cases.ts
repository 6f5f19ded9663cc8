// Each case is one small change. All of them are made side by side in one repository, each in a folder of its own.
// `broken` lists the uses that must be reported, and nothing else may be.

const lib = "export function total(items: number[]) {\n  return items.length;\n}\nexport function other() {}\n";
const rest = "export function other() {}\n";
const app = 'import { total } from "./lib";\n\nexport const run = () => total([1]);\n';
const withParameter = (text) => lib.replace("items: number[]", `items: number[], ${text}`);
const ts = (after, broken = [], before = {}) => ({
  before: { "lib.ts": lib, "app.ts": app, ...before },
  after,
  broken,
});
const barrel = {
  "index.ts": 'export { total } from "./lib";\nexport { other } from "./lib";\n',
  "app.ts": app.replace("./lib", "./index"),
};

const jsLib = (parameters, body) => `function total(${parameters}) {\n  ${body}\n}\nmodule.exports = { total };\n`;
const js = (text, broken = []) => ({
  before: {
    "lib.js": jsLib("items", "return items.length;"),
    "app.js": 'const { total } = require("./lib");\ntotal([1]);\n',
  },
  after: { "lib.js": text },
  broken,
});

const pyLib = "def total(items):\n    return len(items)\n\n\ndef other():\n    pass\n";
const pyRest = "def other():\n    pass\n";
const pyApp = "from .lib import total\n\n\ndef run():\n    return total([1])\n";
const py = (after, broken = [], before = {}) => ({
  before: { "__init__.py": "", "lib.py": pyLib, "app.py": pyApp, ...before },
  after,
  broken,
});

const goLib = "package p\n\nfunc Total(a int) int {\n\treturn a\n}\n";
const goApp = "package p\n\nfunc Run() int {\n\treturn Total(1)\n}\n";
const go = (after, broken = [], before = {}) => ({
  before: { "lib.go": goLib, "app.go": goApp, ...before },
  after,
  broken,
});
const goType = (field, method) => `package p\n\ntype Box struct {\n\t${field}\n}\n${method}`;
const goMethod = "\nfunc (b *Box) Lock() {\n}\n";
const goUser = { "app.go": "package p\n\nfunc Run(b *Box) {\n\tb.Lock()\n}\n" };

/** One definition in `lib`, changed by one replacement, and its user. */
const pair = ([lib, text], [app, user], from, to, ...lines) => ({
  before: { [lib]: text, [app]: user },
  after: { [lib]: text.replace(from, to) },
  broken: lines.map((line) => `${app}:${line}`),
});
const java = (name) => [
  [`${name}.java`, `class ${name} {\n  static int total(int a) { return a; }\n}\n`],
  [`${name}App.java`, `class ${name}App {\n  int run() { return ${name}.total(1); }\n}\n`],
];
const rust = [
  ["src/sums.rs", "pub fn total(a: u8) -> u8 {\n    a\n}\n"],
  ["src/lib.rs", "mod sums;\npub fn run() -> u8 {\n    sums::total(1)\n}\n"],
];
const ruby = (name) => [
  ["lib.rb", `module ${name}\n  def self.total(a)\n    a\n  end\nend\n`],
  ["app.rb", `require_relative "lib"\n${name}.total(1)\n`],
];
const c = [
  ["lib.h", "static int total(int a) {\n  return a;\n}\n"],
  ["app.c", '#include "lib.h"\nint run(void) { return total(1); }\n'],
];

export const CASES = {
  "a removed export": ts({ "lib.ts": rest }, ["app.ts:1", "app.ts:3"]),
  "a renamed export": ts({ "lib.ts": lib.replace("total", "sum") }, ["app.ts:1", "app.ts:3"]),
  "a rename whose user is edited for another reason": ts(
    { "lib.ts": lib.replace("total", "sum"), "app.ts": `// Note.\n${app}` },
    ["app.ts:2", "app.ts:4"],
  ),
  "a dropped export keyword": ts({ "lib.ts": lib.replace("export ", "") }, ["app.ts:1", "app.ts:3"]),
  "a dropped re-export": ts({ "index.ts": 'export { other } from "./lib";\n' }, ["app.ts:1", "app.ts:3"], barrel),
  "a deleted file": ts({ "lib.ts": null }, ["app.ts:1"]),
  "a moved file": ts({ "lib.ts": null, "moved.ts": lib }, ["app.ts:1"]),
  "a move that leaves the import behind": ts({ "lib.ts": rest, "sum.ts": lib.replace(rest, "") }, [
    "app.ts:1",
    "app.ts:3",
  ]),
  "a required parameter": ts({ "lib.ts": withParameter("rate: number") }, ["app.ts:3"]),
  "a required parameter of a constructor": ts(
    { "lib.ts": "export class Cart {\n  constructor(size: number) {}\n}\n" },
    ["app.ts:2"],
    {
      "lib.ts": "export class Cart {\n  constructor() {}\n}\n",
      "app.ts": 'import { Cart } from "./lib";\nnew Cart();\n',
    },
  ),
  "a complete rename": ts({ "lib.ts": lib.replace("total", "sum"), "app.ts": app.replaceAll("total", "sum") }),
  "a rename imported under the old name": ts({
    "lib.ts": lib.replace("total", "sum"),
    "app.ts": app.replace("{ total }", "{ sum as total }"),
  }),
  "a rename exported under the old name": ts({ "lib.ts": `${lib.replace("total", "sum")}export { sum as total };\n` }),
  "a move with a re-export": ts({
    "lib.ts": `export { total } from "./sum";\n${rest}`,
    "sum.ts": lib.replace(rest, ""),
  }),
  "a move with its import": ts({
    "lib.ts": rest,
    "sum.ts": lib.replace(rest, ""),
    "app.ts": app.replace("./lib", "./sum"),
  }),
  "a file that becomes a folder": ts({ "lib.ts": null, "lib/index.ts": lib }),
  "a re-export from a dependency": ts({ "lib.ts": `export { total } from "some-package";\n${rest}` }),
  "a wildcard from a dependency": ts({ "lib.ts": `export * from "some-package";\n${rest}` }),
  "a barrel that turns to a dependency": ts(
    { "lib.ts": rest, "index.ts": 'export { total } from "some-package";\n' },
    [],
    barrel,
  ),
  "an import that turns to a dependency": ts({ "lib.ts": rest, "app.ts": app.replace("./lib", "some-package") }),
  "a destructured export": ts({ "lib.ts": `export const { total } = make();\n${rest}` }),
  "a wrapped default export": ts({ "lib.ts": "export default wrap(() => 1);\n" }, [], {
    "lib.ts": "export default function total(items: number[]) {}\n",
    "app.ts": app.replace("{ total }", "total"),
  }),
  "a default value": ts({ "lib.ts": withParameter("rate = 1") }),
  "an optional parameter": ts({ "lib.ts": withParameter("rate?: number") }),
  "a rest parameter": ts({ "lib.ts": withParameter("...rates: number[]") }),
  "an overload": ts({
    "lib.ts": `export function total(items: number[]): number;\nexport function total(items: number[], rate: number): number;\n${withParameter("rate: any")}`,
  }),
  "spread arguments": ts({ "lib.ts": withParameter("rate: number") }, [], { "app.ts": app.replace("[1]", "...all") }),
  "an updated call": ts({ "lib.ts": withParameter("rate: number"), "app.ts": app.replace("[1]", "[1], 2") }),
  "a local of the same name": ts({ "lib.ts": withParameter("rate: number") }, [], {
    "app.ts": app.replace("()", "(total: any)"),
  }),

  "JavaScript: a removed export": js("module.exports = {};\n", ["app.js:1", "app.js:2"]),
  "JavaScript: a parameter that the body needs": js(jsLib("items, rate", "return items.length * rate;"), ["app.js:2"]),
  "JavaScript: a parameter that the body tests": js(jsLib("items, options", "return options && options.size;")),

  "Python: a renamed function": py({ "lib.py": pyLib.replace("total", "summed") }, ["app.py:1", "app.py:5"]),
  "Python: a required keyword": py({ "lib.py": pyLib.replace("(items):", "(items, *, rate):") }, ["app.py:5"]),
  "Python: a keyword that is passed": py({
    "lib.py": pyLib.replace("(items):", "(items, rate):"),
    "app.py": pyApp.replace("[1]", "[1], rate=2"),
  }),
  "Python: a decorator that may supply it": py({ "lib.py": `@inject\n${pyLib.replace("(items):", "(items, db):")}` }),
  "Python: an import from a dependency": py({ "lib.py": `from elsewhere import total\n${pyRest}` }),
  "Python: a module's __getattr__": py({ "lib.py": `${pyRest}\n\ndef __getattr__(name):\n    return len\n` }),
  "Python: an import that may fail": py({ "lib.py": pyRest }, [], {
    "app.py": "try:\n    from .lib import total\nexcept ImportError:\n    pass\n",
  }),

  "Go: a renamed function": go({ "lib.go": goLib.replace("Total", "Sum") }, ["app.go:4"]),
  "Go: a required parameter": go({ "lib.go": goLib.replace("a int", "a, b int") }, ["app.go:4"]),
  "Go: a removed method": go({ "lib.go": goType("size int", "") }, ["app.go:4"], {
    "lib.go": goType("size int", goMethod),
    ...goUser,
  }),
  "Go: a method that an embedded type supplies": go({ "lib.go": goType("sync.Mutex", "") }, [], {
    "lib.go": goType("size int", goMethod),
    ...goUser,
  }),
  "Go: a move within the package": go({ "lib.go": "package p\n", "sum.go": goLib }),
  "Go: a variadic parameter": go({ "lib.go": goLib.replace("a int", "a int, more ...int") }),
  "Go: several results as the arguments": go({ "lib.go": goLib.replace("a int", "a, b int") }, [], {
    "app.go": goApp.replace("(1)", "(pair())"),
  }),

  "Java: a renamed method": pair(...java("Renamed"), "total", "sum", 2),
  "Java: a required parameter": pair(...java("Longer"), "int a", "int a, int b", 2),
  "Java: an overload": pair(...java("Overloaded"), "int a)", "int a, int b) { return b; }\n  static int total(long a)"),
  "Java: a method that is now inherited": pair(...java("Heir"), /\{\n.*\n/, "extends Library {\n"),
  "Rust: a renamed function": pair(...rust, "total", "sum", 3),
  "Rust: a required parameter": pair(...rust, "a: u8", "a: u8, b: u8", 3),
  "Rust: a re-export from a dependency": pair(...rust, /.*/s, "pub use elsewhere::total;\n"),
  "Rust: a function that a macro now makes": pair(...rust, /.*/s, "make_all!();\n"),
  "Ruby: a required parameter": pair(...ruby("Longer"), "(a)", "(a, b)", 2),
  "Ruby: a method that is now defined by name": pair(
    ...ruby("Dynamic"),
    "def self.total(a)",
    'define_singleton_method("total") do |a|',
  ),
  "C: a function that becomes a macro": pair(...c, /.*/s, "#define total(a) (a)\n"),
  "C: a function that a library now supplies": pair(...c, /.*/s, "#include <totals.h>\n"),
  "a removed method": ts({ "lib.ts": "export class Cart {}\n" }, ["app.ts:2"], {
    "lib.ts": "export class Cart {\n  clear() {}\n}\n",
    "app.ts": 'import { Cart } from "./lib";\nnew Cart().clear();\n',
  }),
  "a method that becomes a property": ts({ "lib.ts": "export class Cart {\n  empty = make();\n}\n" }, [], {
    "lib.ts": "export class Cart {\n  empty() {}\n}\n",
    "app.ts": 'import { Cart } from "./lib";\nnew Cart().empty();\n',
  }),
  "JavaScript: exports spread over several lines": js('module.exports = {\n  ...require("some-package"),\n};\n'),
  "JavaScript: a module handed on whole": js('module.exports = require("some-package");\n'),
  "Python: a removed builtin's namesake": py({ "lib.py": pyRest }, [], {
    "lib.py": pyLib.replace("total", "sum"),
    "app.py": "from .lib import *\n\nsum([1])\n",
  }),
  "Go: a removed builtin's namesake": go({ "lib.go": null }, [], {
    "lib.go": goLib.replace("Total", "max"),
    "app.go": goApp.replace("Total", "max"),
  }),
};
