import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { SlowestFirst } from "./test/support/slowest-first.ts";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build-once.ts",
    setupFiles: "test/support/isolate.ts",
    sequence: { sequencer: SlowestFirst },
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Many tests wait for a registry, a timer or a child process.
    maxWorkers: 2 * availableParallelism(),
  },
});
