import { BaseSequencer, type TestSpecification } from "vitest/node";

const SLOWEST = /toolchains|storybook|proofs\.test|studio\/page|interruption|fetch-pull|ci\/pull|build\/review/;

/** On a fresh machine Vitest goes by size, and a short file that is slow would run last, beside idle cores. */
export class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ moduleId }: TestSpecification) => Number(SLOWEST.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}
