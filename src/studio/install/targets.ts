import workflow from "../../review/pull/workflow.yml?raw";
import skill from "./skill.md?raw";

/** Something that `onus init` can install. Paths start at the repository's root, or at the home folder. */
export interface Target {
  title: string;
  /** Its presence shows that the agent is in use. */
  folder?: string;
  path(name: string): string;
  content(name: string): string;
  /** Another file that gives the agent a command of the same name. */
  rival?(name: string): string;
  /** What to do once it is installed. */
  hint(name: string): string;
}

const DESCRIPTION = "Review uncommitted changes, a branch, a commit or a pull request with Onus, and give its verdict.";

function skillIn(title: string, folder: string, skillsFolder = folder, sigil = "/"): Target {
  return {
    title,
    folder,
    path: (name) => `${skillsFolder}/skills/${name}/SKILL.md`,
    content: (name) => `---\nname: ${name}\ndescription: ${DESCRIPTION}\n---\n\n${skill}`,
    rival: (name) => `${folder}/commands/${name}.md`,
    hint: (name) => `Type ${sigil}${name}.`,
  };
}

export const TARGETS = {
  claude: skillIn("Claude Code", ".claude"),
  codex: skillIn("Codex", ".codex", ".agents", "$"),
  qwen: {
    ...skillIn("Qwen Code", ".qwen"),
    hint: (name) =>
      `Type /${name}. Have git ignore .qwen/tmp/, or the notes that Qwen Code leaves there are reviewed too.`,
  },
  gemini: {
    title: "Gemini CLI",
    folder: ".gemini",
    path: (name) => `.gemini/commands/${name}.toml`,
    content: () =>
      `description = "${DESCRIPTION}"\nprompt = '''\n${skill}\nThe user's target and flags: {{args}}\n'''\n`,
    hint: (name) => `Type /${name}.`,
  },
  cursor: skillIn("Cursor", ".cursor"),
  ci: {
    title: "GitHub Actions",
    path: () => ".github/workflows/onus.yml",
    content: () => workflow,
    hint: () => "In it, name the account that holds Onus. Then set the variable ONUS_MODEL, and its key as a secret.",
  },
} satisfies Record<string, Target>;

export type TargetName = keyof typeof TARGETS;
