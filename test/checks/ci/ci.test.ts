import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { checkCi } from "../../../src/checks/ci/check.ts";
import { CiSignal } from "../../../src/core/ci.ts";
import { checkContext } from "../../support/check-context.ts";
import { makeRepository } from "../../support/repository.ts";

// logs/ holds what each tool printed for one small failing project, with the paths of a GitHub runner.
const LOGS = new URL("logs/", import.meta.url);
const read = (name) => readFileSync(new URL(`${name}.txt`, LOGS), "utf8");

const CHANGED = [
  "src/cart.js",
  "src/price.ts",
  "shop/cart.py",
  "cart/cart.go",
  "rs/src/lib.rs",
  "dt/lib/cart.dart",
  "jv/src/main/java/shop/Cart.java",
];
const OTHERS = [
  "test/cart.spec.js",
  "tests/test_cart.py",
  "cart/cart_test.go",
  "dt/test/cart_test.dart",
  "jv/src/test/java/shop/CartTest.java",
  "testing.go",
  "runner.py",
  "a/util_test.go",
  "b/util_test.go",
];

let context: Awaited<ReturnType<typeof checkContext>>;
beforeAll(async () => {
  const repository = makeRepository(Object.fromEntries([...CHANGED, ...OTHERS].map((path) => [path, "old\n"])));
  repository.write(Object.fromEntries(CHANGED.map((path) => [path, "new\n"])));
  const cohort = { key: "cart", title: "Cart", files: CHANGED, impact: 1, reason: "", derivation: "path" };
  context = await checkContext(repository.root, { cohorts: [cohort] });
});

function check(jobs, light = false) {
  const failingJobs = jobs.map((job) => ({ name: "test", log: null, annotations: [], failsOnBase: false, ...job }));
  const trees = light ? undefined : context.trees;
  return checkCi({ ...context, trees, subject: { ...context.subject, light, pull: { failingJobs } } });
}

async function failuresIn(log) {
  const [signal] = (await check([{ log }])).ci;
  return signal.failures.map(({ kind, test, path, line, message }) =>
    kind === "frame" ? `  ${path}:${line}` : `${test ?? kind} @ ${path}:${line ?? ""} ${message}`,
  );
}

const JS_CRASH = "TypeError: Cannot read properties of undefined (reading 'price')";
const GO = [
  "TestFirst @ cart/cart_test.go:9 panic: runtime error: index out of range",
  "  cart/cart.go:4",
  "TestTotal/one_item @ cart/cart_test.go:6 got 2, want 1",
];
const PYTEST = [
  "TestCart.test_first @ tests/test_cart.py:6 IndexError: list index",
  "  shop/cart.py:2",
  "test_total[a - b] @ tests/test_cart.py:10 AssertionError: assert 5 == 1",
];
const EXPECTED = {
  vitest: [
    `cart > reads the first @ test/cart.spec.js:4 ${JS_CRASH}`,
    "  src/cart.js:3",
    "cart > sums prices @ test/cart.spec.js:3 AssertionError: expected 2 to be 1",
  ],
  jest: [
    `cart › reads the first @ test/cart.spec.js:4 ${JS_CRASH}`,
    "  src/cart.js:3",
    "cart › sums prices @ test/cart.spec.js:3 expect(received).toBe(expected) // Object.is equality Expected: 1 Received: 2",
  ],
  node: [`error @ src/cart.js:3 ${JS_CRASH}`],
  tsc: ["error @ src/price.ts:1 TS2322: Type 'string'"],
  "tsc-pretty": ["error @ src/price.ts:1 TS2322: Type 'string'"],
  pytest: PYTEST,
  "pytest-native": PYTEST,
  "pytest-summary": [
    "TestCart::test_first @ tests/test_cart.py: IndexError",
    "test_total[a - b] @ tests/test_cart.py: AssertionError",
  ],
  python: ["error @ shop/cart.py:2 IndexError: list index"],
  go: GO,
  "go-verbose": GO,
  "go-build": ['error @ cart/cart.go:6 cannot use "a"'],
  cargo: [
    "tests::sums @ rs/src/lib.rs:10 assertion `left == right` failed left: 2 right: 1",
    "tests::reads_first @ rs/src/lib.rs:3 index out of bounds",
    "  rs/src/lib.rs:8",
  ],
  "cargo-build": ["error @ rs/src/lib.rs:12 mismatched types"],
  maven: [
    "shop.CartTest.readsFirst @ jv/src/test/java/shop/CartTest.java:4 java.lang.ArrayIndexOutOfBounds",
    "  jv/src/main/java/shop/Cart.java:3",
    "shop.CartTest.sums @ jv/src/test/java/shop/CartTest.java:5 org.opentest4j.AssertionFailedError: expected: <1>",
  ],
  "maven-build": ["error @ jv/src/main/java/shop/Cart.java:5 incompatible types"],
  "dart-run": ["error @ dt/lib/cart.dart:2 RangeError", "  dt/test/cart_test.dart:2"],
  "dart-build": ["error @ dt/lib/cart.dart:4 A value of type 'String'"],
  "dart-analyze": ["error @ dt/lib/cart.dart:4 A value of type 'String'"],
};

const containing = (texts) => texts.map((text) => expect.stringContaining(text));
const prefixed = (log, prefix) => log.replace(/^/gm, prefix);

test.each(readdirSync(LOGS).map((file) => file.replace(".txt", "")))(
  "reads %s, however CI dresses it",
  async (name) => {
    const log = read(name);
    const plain = await failuresIn(log);
    expect(plain).toEqual(containing(EXPECTED[name]));
    const github = `\ufeff${prefixed(log, "2026-01-02T03:04:05.1234567Z ")}`.replaceAll("\n", "\r\n");
    const gitlab = prefixed(log, "2026-01-02T03:04:05.123456Z 01O section_start:1:step\r\x1b[0K");
    const elsewhere = log.replaceAll("/home/runner/work/shop/shop", "/builds/group/shop");
    for (const dressed of [github, gitlab, elsewhere, prefixed(log, "\x1b[35m@shop/web:test: \x1b[0m")])
      expect(await failuresIn(dressed)).toEqual(plain);
  },
);

test.each([
  [
    "Gradle",
    "CartTest > readsFirst() FAILED\n    java.lang.IllegalStateException at CartTest.java:4\n\n2 tests completed, 1 failed",
    ["CartTest > readsFirst() @ jv/src/test/java/shop/CartTest.java:4 java.lang.IllegalStateException"],
  ],
  [
    "dart test",
    "00:01 +0 -1: test/cart_test.dart: sums [E]\n  Expected: <1>\n    Actual: <2>\n  package:matcher  expect\n  package:shop/cart.dart 2:3  first\n  test/cart_test.dart 7:5  main.<fn>\n00:01 +1 -1: Some tests failed.",
    ["sums @ dt/test/cart_test.dart:7 Expected: <1> Actual: <2>", "  dt/lib/cart.dart:2"],
  ],
  [
    "a problem matcher on Windows",
    "##[error]D:\\a\\shop\\shop\\src\\price.ts(3,1): error TS1005: ';' expected.",
    ["error @ src/price.ts:3 TS1005"],
  ],
  ["a passing Go test's output", "=== RUN   TestA\n    cart_test.go:3: fine\n--- PASS: TestA (0.00s)", []],
  ["a name that two files have", "--- FAIL: TestA (0.00s)\n    util_test.go:3: wrong", ["TestA @ undefined: wrong"]],
])("reads %s", async (_, log, expected) => {
  expect(await failuresIn(log)).toEqual(containing(expected));
});

test("maps failures to the change and its cohorts, in light mode too, and tells each once", async () => {
  for (const light of [false, true]) {
    const jobs = [
      { name: "old", log: read("vitest"), failsOnBase: true },
      { name: "new", log: read("vitest") },
    ];
    const { ci, facts } = await check(jobs, light);
    expect(ci[0].failures.filter(({ inChange }) => inChange)).toMatchObject([
      { path: "src/cart.js", line: 3, cohort: "cart" },
    ]);
    expect(facts.filter(({ path }) => path)).toEqual([
      {
        path: "src/cart.js",
        text: `CI job "new": test "cart > reads the first" fails through src/cart.js:3: ${JS_CRASH}`,
      },
    ]);
    expect(facts).toContainEqual({ text: 'CI job "old" fails at the head and fails on the base.' });
  }
});

test("a missing log, an unknown one and annotations are told apart", async () => {
  const annotations = [
    { path: ".github", line: 9, message: "Process completed with exit code 1." },
    { path: "src/price.ts", line: 1, message: "Type 'string' is not assignable" },
  ];
  const { ci } = await check([{ annotations }, { log: "Killed\n" }, { log: read("tsc"), annotations }]);
  expect(ci.map(({ state, failures }) => [state, ...failures.map(({ kind }) => kind)])).toEqual([
    ["logs-not-available", "annotation"],
    ["nothing-recognised"],
    ["parsed", "error"],
  ]);
});

test("a huge log gives a short result that keeps what touches the change", async () => {
  const flood = Array.from({ length: 30_000 }, (_, n) => `lib/f${n}.ts(1,1): error TS1: no\n`).join("");
  const { ci, facts, notes } = await check([{ log: `${"x".repeat(40 * 2 ** 20)}\n${flood}${read("tsc")}` }]);
  expect(ci[0].failures).toHaveLength(50);
  expect(ci[0].failures[0]).toMatchObject({ path: "src/price.ts", inChange: true });
  expect(ci[0].omitted).toBeGreaterThan(9000);
  expect(facts.length).toBeLessThan(10);
  expect(notes).toEqual([expect.stringContaining("last 32 MB")]);
});

test("any mix of the runners' lines gives a valid signal", async () => {
  const lines = Object.keys(EXPECTED).flatMap((name) => read(name).split("\n"));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(fc.constantFrom(...lines), fc.string()), { size: "large" }), async (log) => {
      const signal = CiSignal.parse((await check([{ log: log.join("\n") }])).ci[0]);
      for (const { inChange, path } of signal.failures) expect(inChange).toBe(CHANGED.includes(path));
    }),
    { seed: 1, numRuns: 50 },
  );
});
