import { invocationOf, type TestRunner } from "./runner.ts";

export const tsc: TestRunner = {
  name: "tsc",
  invocation: invocationOf("(vue-)?tsc"),
  command: (base) => `${base} --pretty false`,
  read: ({ output }) =>
    [...output.matchAll(/^(\S.{0,500}?)\((\d+),\d+\): error (TS\d+: .*)/gm)].map(
      ([message, path = "", line, name = ""]) => ({
        scope: path,
        path,
        line: Number(line),
        name,
        status: "failed",
        message,
        broken: true,
      }),
    ),
};
