// Left alone, Qwen Code saves "memories" from the reviewed text to the user's home folder, follows their rules that
// approve commands, and pays for a suggested next prompt after each reply. Other agents ignore all this.

export const AGENT_VARIABLES = { QWEN_CODE_SAFE_MODE: "true" };

/** By path in the agent's working folder. */
export const AGENT_FILES = {
  ".qwen/settings.json": { ui: { enableFollowupSuggestions: false }, memory: { enableManagedAutoMemory: false } },
};
