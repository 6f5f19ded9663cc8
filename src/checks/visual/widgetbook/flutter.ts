import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * How to start Flutter where its SDK is read-only, as in the sandbox. The `flutter` script rewrites stamp files on
 * every start, so the tool that it would launch is started directly once it has been built, and takes no lock.
 */
export function flutterCommand(script: string): { words: string[]; env: Record<string, string> } {
  const sdk = dirname(dirname(realpathSync(script)));
  const env = { FLUTTER_ALREADY_LOCKED: "true", FLUTTER_SUPPRESS_ANALYTICS: "true" };
  const [dart, tool] = [join(sdk, "bin/cache/dart-sdk/bin/dart"), join(sdk, "bin/cache/flutter_tools.snapshot")];
  if (!existsSync(dart) || !existsSync(tool)) return { words: [script], env };
  return { words: [dart, tool, "--no-version-check"], env: { ...env, FLUTTER_ROOT: sdk } };
}
