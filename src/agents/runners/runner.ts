import type { ReviewOptions } from "../../core/run-inputs.ts";
import type { Settings } from "../../core/settings.ts";
import type { Runner } from "../task.ts";
import { acpCommand } from "./acp/command.ts";
import { type HostSetting, hostRunner, isHostModel } from "./host.ts";
import { resolveApiModel } from "./providers.ts";

/** Fails on a model that cannot work, before any other work is done. Sends nothing. */
export function checkModel({ model, baseUrl }: Pick<ReviewOptions, "model" | "baseUrl">): void {
  if (model && !isHostModel(model) && !acpCommand(model)) resolveApiModel(model, baseUrl);
}

export async function createRunner(
  model: string,
  { baseUrl }: ReviewOptions,
  settings: Settings,
  host: HostSetting,
): Promise<Runner> {
  if (isHostModel(model)) return hostRunner({ ...host, contextWindow: settings.contextWindow });
  const command = acpCommand(model);
  if (command) return (await import("./acp/acp.ts")).acpRunner(command, host.runId, settings);
  const { apiRunner } = await import("./api.ts");
  return apiRunner(resolveApiModel(model, baseUrl), settings);
}
