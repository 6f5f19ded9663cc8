import type { FailurePattern } from "./pattern.ts";
import { cargo } from "./runners/cargo.ts";
import { compilers } from "./runners/compilers.ts";
import { dart } from "./runners/dart.ts";
import { go } from "./runners/go.ts";
import { jest } from "./runners/jest.ts";
import { jvm } from "./runners/jvm.ts";
import { node } from "./runners/node.ts";
import { pytest } from "./runners/pytest.ts";
import { tsc } from "./runners/tsc.ts";
import { vitest } from "./runners/vitest.ts";

/** The first pattern that fits a line takes it. */
export const PATTERNS: FailurePattern[] = [vitest, jest, tsc, pytest, go, cargo, jvm, dart, compilers, node].flat();
