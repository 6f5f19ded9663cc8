import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { NAMESPACES } from "./bubblewrap.ts";

export type Isolation = { kind: "bubblewrap" | "sandbox-exec" } | { kind: "none"; reason: string; remedy: string };

const probes = new Map<string | undefined, Promise<Isolation>>();

/** What this system can really do: an installed bubblewrap is often denied its namespaces. */
export function probeIsolation(): Promise<Isolation> {
  const probe = probes.get(process.env.PATH) ?? tryIsolation();
  probes.set(process.env.PATH, probe);
  return probe;
}

async function tryIsolation(): Promise<Isolation> {
  if (process.platform === "darwin") {
    const failure = await failureOf("/usr/bin/sandbox-exec", ["-p", "(version 1)(allow default)", "/usr/bin/true"]);
    if (!failure) return { kind: "sandbox-exec" };
    return { kind: "none", reason: `sandbox-exec ${failure}`, remedy: "Run Onus outside any other sandbox" };
  }
  if (process.platform !== "linux") {
    return { kind: "none", reason: `${process.platform} offers none`, remedy: "Run Onus on Linux, WSL 2 or macOS" };
  }
  const failure = await failureOf("bwrap", ["--ro-bind", "/", "/", ...NAMESPACES, "true"]);
  if (!failure) return { kind: "bubblewrap" };
  const remedy = failure.startsWith("cannot")
    ? "Allow bubblewrap to make user namespaces (on Ubuntu 24.04, give it an AppArmor profile; see docs/sandbox.md)"
    : "Install bubblewrap (`apt install bubblewrap` or `dnf install bubblewrap`)";
  return { kind: "none", reason: `bubblewrap ${failure}`, remedy };
}

function failureOf(program: string, args: string[]): Promise<string | undefined> {
  return promisify(execFile)(program, args, { timeout: 20_000 }).then(
    () => undefined,
    (error: { code?: unknown; stderr?: string }) =>
      error.code === "ENOENT" ? "is not installed" : `cannot start (${error.stderr?.trim() || "no message"})`,
  );
}
