import { execSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkProbes } from "../../../src/checks/probes/probes.ts";
import { packagePath } from "../../../src/system/paths.ts";
import { restoreCertificates } from "../../support/certificates.ts";
import { lacks } from "../../support/programs.ts";
import { makeRepository, TestRepository } from "../../support/repository.ts";
import { build, buildIn, manifest, nodeTests } from "./support.ts";

restoreCertificates();

/** Adds a guard and a test that never reaches it, and returns the mutants that the tests miss. */
async function survivors({ context }, change) {
  const built = await buildIn(new TestRepository(context.repo.root).write(change).root);
  expect(built.installed).toBe(false);
  const { findings, notes } = await checkProbes({ ...built.context, earlier: [built] });
  expect(notes[0]).toContain("tried");
  return findings.map(({ evidence }) => evidence.output).join("\n");
}

const add = (body) => `exports.add = (a, b) => { ${body} };\n`;
const mathTests = (preamble = "") => `${preamble}
const assert = require("node:assert"), { add } = require("../math.js");
describe("math", () => {
  it("adds", () => assert.equal(add(1, 2), 3));
  it("keeps zero", () => assert.equal(add(0, 0), 0));
  it("was red", () => assert.equal(1, 2));
  it.skip("later", () => {});
});`;

describe.skipIf(lacks("bwrap"))("Node", () => {
  test.each([
    ["node --test", {}, 'const { describe, it } = require("node:test");'],
    ["mocha -R dot", { mocha: "11.7.5" }, ""],
    ["jest", { jest: "29.7.0" }, ""],
  ])("%s tells a new failure from an old one", async (script, devDependencies, preamble) => {
    const base = {
      "package.json": manifest({ scripts: { test: "npm run unit", unit: script }, devDependencies }),
      "math.js": add("return a + b;"),
      "test/math.test.js": mathTests(preamble),
    };
    const result = await build(base, { "math.js": add("return a - b;") });
    expect(result.tests).toMatchObject([{ passed: 1, skipped: 1 }]);
    expect(Object.entries(result.causes).join(" ")).toMatch(/^math\W+adds,new math\W+was red,old$/);
    expect(result.findings).toMatchObject([
      { severity: "critical", evidence: { kind: "measured" }, locations: [{ path: "test/math.test.js", line: 4 }] },
    ]);
    const missed = await survivors(result, {
      "math.js": add("if (a > 99) return 0; return a + b;"),
      "test/math.test.js": `${mathTests(preamble)}\n// more`,
    });
    expect(missed).toContain("if (false) return 0");
  });

  test("vitest and tsc run from the user's own node_modules", async () => {
    const repository = makeRepository({
      ".gitignore": "node_modules",
      "package.json": manifest({ type: "module", scripts: { test: "vitest" }, devDependencies: { vitest: "*" } }),
      "tsconfig.json": JSON.stringify({ compilerOptions: { types: [], lib: ["es5"] }, include: ["src"] }),
      "src/math.ts": "export const add = (a: number, b: number) => a + b;\nexport const old: string = 1;\n",
      "math.test.ts": `import { expect, test } from "vitest"; import { add } from "./src/math.ts";
test("adds", () => expect(add(1, 2)).toBe(3));`,
    });
    symlinkSync(packagePath("node_modules"), join(repository.root, "node_modules"));
    repository.write({
      "src/math.ts": "\nexport const add = (a: number, b: number): boolean => a - b;\nexport const old: string = 1;\n",
    });
    const { causes, installed, findings } = await buildIn(repository.root);
    expect(installed).toBe(false);
    expect(causes).toEqual({
      adds: "new",
      "TS2322: Type 'number' is not assignable to type 'boolean'.": "new",
      "TS2322: Type 'number' is not assignable to type 'string'.": "old",
    });
    expect(findings[0].locations).toMatchObject([{ path: "src/math.ts", line: 2 }]);
  });

  const workspaces = (range, more = {}) => ({
    ".gitignore": "node_modules",
    "package.json": manifest({ private: true, workspaces: ["packages/*"], scripts: { test: "npm test --workspaces" } }),
    "packages/math/package.json": manifest({ name: "@sample/math" }),
    "packages/math/index.js": add("return a + b;"),
    "packages/app/package.json": manifest({
      name: "app",
      scripts: { test: "node --test" },
      dependencies: { "@sample/math": range, "is-number": "7.0.0" },
    }),
    "packages/app/app.test.js": nodeTests({
      sums: 'assert(require("is-number")(1)); assert.equal(require("@sample/math").add(1, 2), 3)',
    }),
    ...more,
  });

  test.each([
    ["npm", "npm install", workspaces("*")],
    [
      "pnpm",
      "npx --yes pnpm@10 install",
      workspaces("workspace:*", { "pnpm-workspace.yaml": "packages: [packages/*]" }),
    ],
    ["yarn", "npx --yes yarn@1 install --registry $(npm config get registry)", workspaces("*")],
  ])("%s workspaces see each tree's own code, borrowed or installed", async (_, install, files) => {
    const repository = makeRepository(files);
    execSync(install, { cwd: repository.root, stdio: "pipe" });
    repository.commit();
    repository.write({ "packages/math/index.js": add("return a - b;") });
    expect(await buildIn(repository.root)).toMatchObject({ causes: { sums: "new" }, installed: false });
    repository.git("clean", "-fdxq");
    expect(await buildIn(repository.root)).toMatchObject({ causes: { sums: "new" }, installed: true });
  });
});

test.skipIf(lacks("bwrap", "python3"))("pytest, with the tree's code before an editable install", async () => {
  const tests = `from sample_math import add
class TestMath:
    def test_adds(self): assert add(1, 2) == 3
def test_zero(): assert add(0, 0) == 0
def test_was_red(): assert False
`;
  const source = (body) => ({ "lib/sample_math/__init__.py": `def add(a, b):\n    ${body}\n` });
  const repository = makeRepository({
    ".gitignore": ".venv",
    "pyproject.toml": '[project]\nname = "sample"\nversion = "1"\n',
    "tests/test_math.py": tests,
    ...source("return a + b"),
  });
  const venv = `python3 -m venv --without-pip .venv && site=$(echo .venv/lib/*/site-packages) &&
    python3 -m pip install -q --target $site pytest && echo $PWD/lib > $site/sample.pth`;
  execSync(venv, { cwd: repository.root, stdio: "pipe" });
  const result = await buildIn(repository.write(source("return a - b")).root);
  expect(result).toMatchObject({ installed: false, causes: { "TestMath::test_adds": "new", test_was_red: "old" } });
  expect(result.findings[0].locations).toMatchObject([{ path: "tests/test_math.py", line: 3 }]);
  const change = { ...source("if a > 99: return 0\n    return a + b"), "tests/test_math.py": `${tests}# more\n` };
  expect(await survivors(result, change)).toContain("if False: return 0");
});

test.skipIf(lacks("bwrap", "python3"))("a Python project's requirements are installed where it has none", async () => {
  const base = {
    "requirements.txt": "six==1.15.0\r\n",
    "test_six.py": 'import six\ndef test_six(): assert six.__version__ == "1.15.0"\n',
  };
  expect(await build(base, { "a.py": "" })).toMatchObject({ installed: true, evidence: { state: "pass" } });
});

test.skipIf(lacks("bwrap", "go"))("Go", async () => {
  // The cache is cold, so the standard library is compiled too.
  vi.stubEnv("GOFLAGS", "-vet=off '-gcflags=all=-N -l -dwarf=false' -ldflags=-w");
  onTestFinished(() => void vi.unstubAllEnvs());
  const source = (body) => ({ "svc/math/math.go": `package math\n\nfunc Add(a, b int) int {\n\t${body}\n}\n` });
  const tests = `package math
import "testing"
func TestAdd(t *testing.T) {
  t.Run("small", func(t *testing.T) { if Add(1, 2) != 3 { t.Fatal("wrong sum") } })
  t.Run("zero", func(t *testing.T) { if Add(0, 0) != 0 { t.Fatal("not zero") } })
}
func TestWasRed(t *testing.T) { t.Fail() }
`;
  const base = {
    "svc/go.mod": "module example.com/svc\n\ngo 1.20\n",
    "svc/math/math_test.go": tests,
    ...source("return a + b"),
  };
  const result = await build(base, source("return a - b"));
  expect(result.causes).toEqual({ "TestAdd/small": "new", TestWasRed: "old" });
  expect(result.findings[0].locations).toMatchObject([{ path: "svc/math/math_test.go", line: 4 }]);
  const broken = await buildIn(new TestRepository(result.context.repo.root).write(source("return c")).root);
  expect(broken.findings).toMatchObject([{ locations: [{ path: "svc/math/math.go", line: 4 }] }]);
  const change = { ...source("if a > 99 { return 0 }\n\treturn a + b"), "svc/math/math_test.go": `${tests}// more\n` };
  expect(await survivors(result, change)).toContain("if false && (a > 99)");
});

test.skipIf(lacks("bwrap", "cargo"))("Cargo, whose tests lie in its sources", async () => {
  const source = (body, more = "") => ({
    "src/lib.rs": `pub fn add(a: i32, b: i32) -> i32 {\n    ${body}\n}
#[cfg(test)]
mod tests {
    #[test] fn adds() { assert_eq!(itoa::Buffer::new().format(super::add(1, 2)), "3"); }
    #[test] fn was_red() { panic!() }${more}
}\n`,
  });
  const toml = '[package]\nname = "sample"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\nitoa = "1"\n';
  const result = await build({ "Cargo.toml": toml, ...source("a + b") }, source("a - b"));
  expect(result.causes).toEqual({ "tests::adds": "new", "tests::was_red": "old" });
  expect(result.findings[0].locations).toMatchObject([{ path: "src/lib.rs", line: 6 }]);
  const change = source("if a > 99 { return 0; }\n    a + b", "\n    #[test] fn more() {}");
  expect(await survivors(result, change)).toContain("if false && (a > 99)");
});

test.skipIf(lacks("bwrap", "mvn"))("Maven", async () => {
  const plugin = (name, version) =>
    `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;
  const source = (body) => ({
    "src/main/java/a/Sum.java": `package a; class Sum { static int add(int a, int b) { ${body} } }`,
  });
  const base = {
    ".mvn/jvm.config": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "pom.xml": `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
<properties><maven.compiler.release>11</maven.compiler.release></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies>
<build><plugins>${plugin("compiler", "3.13.0")}${plugin("surefire", "3.2.5")}</plugins></build></project>`,
    "src/test/java/a/SumTest.java": `package a; import org.junit.*;
public class SumTest {
  @Test public void adds() { Assert.assertEquals(3, Sum.add(1, 2)); }
  @Test public void zero() { Assert.assertEquals(0, Sum.add(0, 0)); }
  @Test public void wasRed() { Assert.fail(); }
}`,
    ...source("return a + b;"),
  };
  const result = await build(base, source("return a - b;"));
  expect(result.causes).toEqual({ adds: "new", wasRed: "old" });
  expect(result.findings[0].locations).toMatchObject([{ path: "src/test/java/a/SumTest.java", line: 3 }]);
  expect(result.findings[0].failureScenario).toContain("expected:<3> but was:<-1>");
});
