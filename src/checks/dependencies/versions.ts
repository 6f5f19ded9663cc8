import { compareText } from "../../core/text.ts";

/** Before the release: 1.0.dev1 < 1.0-alpha < 1.0rc1 < 1.0. After it: 1.0+1, 1.0.post1, 1.0-p1. */
const STAGES: [RegExp, number][] = [
  [/^$/, 0],
  [/^(\+|[.-]?(post|patch|p\d))/, 1],
  [/^\.dev/, -2],
];

const naturally = new Intl.Collator("en", { numeric: true }).compare;

function parseVersion(version: string) {
  const [, release, suffix = ""] = /^v?(\d+(?:\.\d+)*)(.*)/.exec(version) ?? [];
  if (!release) return undefined;
  return {
    numbers: release.split(".").map(Number),
    stage: STAGES.find(([mark]) => mark.test(suffix))?.[1] ?? -1,
    suffix,
  };
}

/** False for a branch or an address, which is neither above nor below a release. */
export function isOrdered(version: string): boolean {
  return parseVersion(version) !== undefined;
}

/** One order that fits semantic, Python, Ruby, Composer and Go versions. */
export function compareVersions(first: string, second: string): number {
  const [a, b] = [parseVersion(first), parseVersion(second)];
  if (!a || !b) return Number(!a) - Number(!b) || compareText(first, second);
  for (let place = 0; place < Math.max(a.numbers.length, b.numbers.length); place++) {
    const difference = (a.numbers[place] ?? 0) - (b.numbers[place] ?? 0);
    if (difference) return difference;
  }
  return a.stage - b.stage || naturally(a.suffix, b.suffix);
}

/** Shared by the versions that promise to be compatible: up to the first number that is not zero. */
export function releaseLine(version: string): string | undefined {
  const numbers = parseVersion(version)?.numbers;
  return numbers?.slice(0, numbers.findIndex(Boolean) + 1).join(".");
}
