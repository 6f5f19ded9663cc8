import type { FailurePattern, Groups } from "../pattern.ts";

const body = {
  end: /^(\d\d:\d\d \+\d|✅ |═{20}|To run this test again|##\[endgroup\])/,
  // The VM's `#1 name (path:1:2)`, and the test package's `path 1:2 name`.
  frame: /^(?:#\d+ [^(]*\(|\s*)(?<path>[^\s(]+\.dart)[: ](?<line>\d+)/,
  message:
    /^(?!#\d|<asynchronous|When the exception|The following|\s*(?:package:|dart:|\S+\.dart \d))\s*(?<message>\S.*)/,
};

/** `package:shop/cart.dart` lies in some `lib/`, most likely under a folder named as the package is. */
function paths({ path = "" }: Groups): string[] {
  const [, name, file] = /^package:(\w+)\/(.+)/.exec(path) ?? [];
  return name ? [`${name}/lib/${file}`, `lib/${file}`] : [path];
}

export const dart: FailurePattern[] = [
  { start: /^\d\d:\d\d \+\d+(?: ~\d+)?(?: -\d+)?: (?:(?<path>\S+\.dart): )?(?<test>.+) \[E\]$/, body, paths },
  { start: /^(?:##\[group\]|::group::)❌ (?:(?<path>\S+\.dart): )?(?<test>.+) \(failed\)$/, body, paths },
  { start: /^══╡ EXCEPTION CAUGHT BY /, body, paths },
  { start: /^\s*error - (?<path>\S+\.dart):(?<line>\d+):\d+ - (?<message>.+)/ },
  { start: /^\s*error • (?<message>.+) • (?<path>\S+\.dart):(?<line>\d+):\d+ • / },
  { start: /^Unhandled exception:$/, role: "crash", body, paths },
];
