import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Language, Parser } from "web-tree-sitter";
import { checkVisual } from "../../../src/checks/visual/check.ts";
import { goldenTestSource, listingSource } from "../../../src/checks/visual/widgetbook/harness.ts";
import { useCasesIn } from "../../../src/checks/visual/widgetbook/use-cases.ts";
import { findProgram, searchPath } from "../../../src/sandbox/host-tools.ts";
import { imageFolder } from "../../../src/store/workspace.ts";
import { onus } from "../../support/cli.ts";
import { makeRepository } from "../../support/repository.ts";
import { contextWithGraph } from "./context.ts";
import { pathWithFlutter, SQUARES } from "./flutter-stand-in.ts";

const widget = (name, colour, remark = "") =>
  `import 'package:flutter/material.dart';\n${remark}\nclass ${name} extends StatelessWidget {\n  Widget build(BuildContext context) => ColoredBox(color: Colors.${colour});\n}\n`;
const annotated = (type, builder = "plain") =>
  `import 'package:shop/${type.toLowerCase()}.dart';\n\n@widgetbook.UseCase(name: 'Plain', type: ${type})\nWidget ${builder}(BuildContext context) => ${type}();\n`;

const APP = {
  "pubspec.yaml": "name: shop\ndependencies:\n  flutter:\n    sdk: flutter\n",
  "lib/button.dart": widget("Button", "red"),
  "lib/badge.dart": widget("Badge", "red"),
  "lib/tax.dart": "const tax = 1;\n",
};
const BOOK = {
  "book/pubspec.yaml": "name: book\ndependencies:\n  widgetbook: ^3.0.0\n  shop:\n    path: ..\n",
  "book/lib/main.dart":
    "import 'main.directories.g.dart';\nimport 'theme.dart';\nvoid main() => runApp(Widgetbook.material(directories: directories));\n",
  "book/lib/theme.dart": "const gap = 1;\n",
  "book/lib/button.dart": annotated("Button"),
  "book/lib/badge.dart": annotated("Badge"),
};
const BLUE = { "lib/button.dart": widget("Button", "blue") };

beforeEach(() => void vi.stubEnv("PATH", pathWithFlutter()));
afterEach(() => void vi.unstubAllEnvs());

async function review(base, head, overrides = {}) {
  const context = await contextWithGraph(makeRepository(base).write(head).root, overrides);
  const { evidence, snapshots } = await checkVisual(context);
  return { context, evidence, snapshots, statuses: snapshots.map(({ name, status }) => `${name} ${status}`).sort() };
}

test("renders the affected use-cases alone, on both sides", async () => {
  const { context, evidence, snapshots } = await review({ ...APP, ...BOOK }, BLUE);
  expect(evidence.state).toBe("pass");
  expect(snapshots).toMatchObject([
    { name: "book: Button/Plain", path: "book/lib/button.dart", status: "changed", changedPixels: 16 },
  ]);
  const stored = (side) => readFileSync(join(imageFolder(context.repo), snapshots[0].images[side]));
  expect([stored("before"), stored("after")]).toEqual([SQUARES.red, SQUARES.blue]);
});

test("starts a built SDK's tool directly, since its launcher cannot run read-only", async () => {
  const launcher = findProgram("flutter");
  const cache = join(dirname(launcher), "cache");
  mkdirSync(join(cache, "dart-sdk/bin"), { recursive: true });
  renameSync(launcher, `${launcher}-tool`);
  writeFileSync(launcher, "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  writeFileSync(join(cache, "flutter_tools.snapshot"), "");
  writeFileSync(join(cache, "dart-sdk/bin/dart"), '#!/bin/sh\nshift 2; exec "$FLUTTER_ROOT/bin/flutter-tool" "$@"\n', {
    mode: 0o755,
  });
  expect((await review({ ...APP, ...BOOK }, BLUE)).statuses).toContain("book: Button/Plain changed");
});

test("a change to the app's theme renders every use-case", async () => {
  const { statuses } = await review({ ...APP, ...BOOK }, { "book/lib/theme.dart": "const gap = 2;\n" });
  expect(statuses).toEqual(["book: Badge/Plain unchanged", "book: Button/Plain unchanged"]);
});

test("deleting the Widgetbook removes its snapshots", async () => {
  const gone = Object.fromEntries(Object.keys(BOOK).map((path) => [path, null]));
  const { statuses } = await review({ ...APP, ...BOOK }, { ...BLUE, ...gone });
  expect(statuses).toEqual(["book: Badge/Plain removed", "book: Button/Plain removed"]);
});

test("no Flutter SDK on host", async () => {
  vi.stubEnv(
    "PATH",
    searchPath()
      .filter((folder) => !findProgram("flutter", [folder]))
      .join(":"),
  );
  const { evidence } = await review({ ...APP, ...BOOK }, BLUE);
  expect(evidence).toEqual({
    axis: "visual",
    state: "unavailable",
    note: "no Flutter SDK on host",
    remedy: expect.any(String),
  });
});

test("no Widgetbook app in repo is not gated, and is not said of a change with no UI", async () => {
  expect((await review(APP, BLUE)).evidence).toMatchObject({
    state: "unavailable",
    note: "no Widgetbook app in repo",
    advisory: true,
  });
  expect((await review(APP, { "lib/tax.dart": "const tax = 2;\n" })).evidence.state).toBe("not-applicable");
});

test("no golden-testable use-cases", async () => {
  const hidden = { "book/lib/button.dart": annotated("Button", "_plain"), "book/lib/badge.dart": "" };
  const { evidence } = await review({ ...APP, ...BOOK, ...hidden }, BLUE);
  expect(evidence).toMatchObject({ state: "unavailable", note: "no golden-testable use-cases" });
  expect(evidence.advisory).toBeFalsy();
});

test("a harness that fails never passes, whatever images an earlier render or a commit left", async () => {
  const repository = makeRepository({ ...APP, ...BOOK, "book/test/goldens/0.png": SQUARES.red }).write(BLUE);
  expect((await checkVisual(await contextWithGraph(repository.root))).snapshots).not.toEqual([]);
  for (const [fault, note] of [
    ["does not compile", "golden harness error: lib/button.dart:1:1: Error: Expected a declaration."],
    ["exits early", "golden harness error: it rendered nothing"],
    ["paints nothing", "it left no image"],
  ]) {
    repository.write({ "lib/button.dart": widget("Button", "red", `// ${fault}`) });
    const result = await checkVisual(await contextWithGraph(repository.root));
    expect(result).toMatchObject({
      snapshots: [],
      evidence: { state: "unavailable", note: expect.stringContaining(note) },
    });
  }
});

test("a changed snapshot holds until it is approved, and the approval belongs to its pixels", async () => {
  const repository = makeRepository({ ...APP, ...BOOK }).write(BLUE);
  const run = async (...args) => (await onus(repository.root, [...args, "--json"])).json;
  const reviewed = () => run("review", "--gate", "visual");
  const outcome = ({ verdict, snapshots }) => [verdict, snapshots[0].status];
  const first = await reviewed();
  expect(outcome(first)).toEqual(["hold", "changed"]);
  const shown = /!\[after\]\(<(.+?)>\)/.exec(readFileSync(first.report, "utf8"))[1];
  expect(readFileSync(join(dirname(first.report), shown))).toEqual(SQUARES.blue);
  await run("decide", first.snapshots[0].id, "reject");
  expect(outcome(await run("show"))).toEqual(["block", "changed"]);
  await run("decide", first.snapshots[0].id, "approve");
  repository.write({ "lib/button.dart": widget("Button", "blue", "// The same pixels.") });
  expect(outcome(await reviewed())).toEqual(["ship", "approved"]);
  repository.write({ "lib/button.dart": widget("Button", "green") });
  expect(outcome(await reviewed())).toEqual(["hold", "changed"]);
});

test("--no-run renders nothing", async () => {
  const { evidence } = await review({ ...APP, ...BOOK }, BLUE, { options: { run: "never" } });
  expect(evidence).toMatchObject({ state: "unavailable", note: expect.stringContaining("--no-run") });
});

test("the generated Dart parses, whatever the use-cases are called", async () => {
  const source = `
    // @UseCase(name: 'Commented', type: A) Widget no(BuildContext context) => A();
    @UseCase(name: 'It\\'s "(" \\$5', type: Price<int>, designLink: 'https://example.com/a')
    @Deprecated('soon')
    Price<int> price(BuildContext context) => Price();`;
  const useCases = useCasesIn("lib/$price.dart", source);
  expect(useCases).toEqual([{ name: `Price/It's "(" $5`, path: "lib/$price.dart", builder: "price" }]);

  await Parser.init();
  const grammars = dirname(createRequire(import.meta.url).resolve("tree-sitter-wasm"));
  const parser = new Parser().setLanguage(await Language.load(join(grammars, "out/dart/tree-sitter-dart.wasm")));
  const listing = listingSource(useCases, (path) => path);
  for (const dart of [listing, goldenTestSource("package:book/main.dart", ".out")])
    expect(parser.parse(dart).rootNode.hasError).toBe(false);
  expect(parser.parse(listing).rootNode.descendantsOfType("template_substitution")).toEqual([]);
  expect(parser.parse(listing.replace("]", "")).rootNode.hasError).toBe(true);
});
