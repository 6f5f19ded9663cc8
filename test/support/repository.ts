import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "./scratch.ts";

/** Null deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

export class TestRepository {
  constructor(readonly root: string) {}

  git(...args: string[]) {
    return execFileSync("git", args, { cwd: this.root, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 }).trim();
  }

  write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      const file = join(this.root, path);
      mkdirSync(dirname(file), { recursive: true });
      if (content === null) rmSync(file);
      else writeFileSync(file, content);
    }
    return this;
  }

  read(path: string) {
    return readFileSync(join(this.root, path), "utf8");
  }

  /** Returns the commit's id. */
  commit(files: Files = {}, message = "Change") {
    this.write(files).git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "-m", message);
    return this.git("rev-parse", "HEAD");
  }
}

/** A repository made by real git on `main`; with files, they are its first commit. */
export function makeRepository(files?: Files) {
  const repository = new TestRepository(scratchFolder("repo"));
  repository.git("init", "--quiet", "--initial-branch=main");
  if (files) repository.commit(files, "Start");
  return repository;
}
