import { buildInfo, staleBuildWarning } from "../system/build-info.ts";
import { print, printNote } from "./output.ts";

export function printVersion(): void {
  const { version, commit } = buildInfo();
  print(`onus ${version}${commit ? ` (${commit})` : ""}`);
  const warning = staleBuildWarning();
  if (warning) printNote(warning);
}
