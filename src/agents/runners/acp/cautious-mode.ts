import * as acp from "@agentclientprotocol/sdk";

/** Modes in which an agent asks before it acts, most cautious first. */
const CAUTIOUS_MODES = ["read-only", "default", "ask"];

/** The user's own default may be a mode that never asks. ACP prefers a config option to the older `modes`. */
export async function chooseCautiousMode(
  agent: acp.ClientConnection["agent"],
  { sessionId, configOptions, modes }: acp.NewSessionResponse,
): Promise<void> {
  const option = configOptions?.find(({ category }) => category === "mode");
  if (option?.type === "select") {
    const offered = option.options.flatMap((entry) => ("options" in entry ? entry.options : [entry]));
    const value = CAUTIOUS_MODES.find((mode) => offered.some(({ value }) => value === mode));
    if (value && value !== option.currentValue)
      await agent.request(acp.methods.agent.session.setConfigOption, { sessionId, configId: option.id, value });
    return;
  }
  const modeId = CAUTIOUS_MODES.find((mode) => modes?.availableModes.some(({ id }) => id === mode));
  if (modeId && modeId !== modes?.currentModeId)
    await agent.request(acp.methods.agent.session.setMode, { sessionId, modeId });
}
