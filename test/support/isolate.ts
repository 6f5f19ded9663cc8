import { setCertificatesAside } from "./certificates.ts";
import { scratchFolder } from "./scratch.ts";

// No test may see the developer's keys, tokens or settings.
const PRIVATE =
  /^(ONUS_(?!TEST_)|QWEN_|GH_|GITHUB_|GITLAB_|GIT_|ANTHROPIC_|OPENAI_|GOOGLE_|GEMINI_|OLLAMA_|CLAUDE|FORCE_COLOR)/;
for (const name of Object.keys(process.env)) if (PRIVATE.test(name)) delete process.env[name];
setCertificatesAside();

Object.assign(process.env, {
  ONUS_HOME: scratchFolder("home"),
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
});
