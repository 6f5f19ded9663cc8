import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const FILES_PER_FOLDER = 10;
const FUNCTIONS_PER_FILE = 25;

/** A repository whose uncommitted change edits 50 lines in each file, and removes one endpoint. */
export function makeChange(root: string, files: number): string {
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  const writeAll = (version: number) => {
    for (let file = 1; file < files; file++)
      write(`src/part${Math.floor(file / FILES_PER_FOLDER)}/file${file}.ts`, source(file, version));
    const paths = version === 1 ? { "/a": { get: { responses: { 200: { description: "ok" } } } } } : {};
    write("openapi.json", JSON.stringify({ openapi: "3.0.3", info: { title: "A", version: "1" }, paths }, null, 2));
  };
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=author", "-c", "user.email=author@example.com", ...args], { cwd: root });
  writeAll(1);
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--no-gpg-sign", "-m", "Start");
  writeAll(2);
  return root;
}

/** Each file but a folder's first calls the one before it. */
function source(file: number, version: number): string {
  const calls = file % FILES_PER_FOLDER > 1;
  const functions = Array.from({ length: FUNCTIONS_PER_FILE }, (_, index) => {
    const value = calls ? `previous.step${index}(amount)` : "amount";
    return `export function step${index}(amount: number): number {\n  return ${value} * ${version} + ${file}; // "rate" ${index}\n}\n`;
  });
  return `${calls ? `import * as previous from "./file${file - 1}.ts";\n` : ""}${functions.join("")}`;
}
