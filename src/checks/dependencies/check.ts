import type { Check } from "../check.ts";
import { diffLockfiles } from "./diff-lockfiles.ts";
import { dependencyFact } from "./facts.ts";

export const checkDependencies: Check = async ({ subject, trees }) => {
  const dependencies = await diffLockfiles(subject.change.files, trees);
  return { dependencies, facts: dependencies.map((diff) => ({ text: dependencyFact(diff) })) };
};
