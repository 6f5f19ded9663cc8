import type { FailurePattern, Groups } from "../pattern.ts";

const body = {
  end: /^(\[(INFO|WARNING|ERROR)\]|> Task |FAILURE: |\d+ tests? completed|\S+ > .* (PASSED|SKIPPED|STARTED))/,
  // Gradle's short form ends the exception's own line with the place.
  frame: /^\s+(?:at (?:[^\s(]*\/)?(?<method>[^(/]+)\(|\S+ at )(?<path>[\w$]+\.(?:java|kt|scala|groovy)):(?<line>\d+)/,
  message: /^\s*(?:Caused by: )?(?<message>[\w.$]+(?:Error|Exception|Failure)\b.*)/,
};

/** A frame names a class and a bare file: the package says which folder. */
function paths({ method = "", path = "" }: Groups): string[] {
  return [[...method.split(".").slice(0, -2), path].join("/")];
}

export const jvm: FailurePattern[] = [
  { start: /^(?:\[ERROR\] )?(?!Tests run:)(?<test>\S+) +(?:-- )?Time elapsed: .* <<< (?:FAILURE|ERROR)!/, body, paths },
  { start: /^(?<test>[\w.$]+ > .+) FAILED$/, body, paths },
  { start: /^\[ERROR\] (?<path>\S+\.\w+):\[(?<line>\d+),\d+\] (?<message>.+)/ },
  { start: /^e: (?<path>\S+\.kts?):(?<line>\d+):\d+ (?<message>.+)/ },
  { start: /^Exception in thread "[^"]*" (?<message>.+)/, role: "crash", body, paths },
];
