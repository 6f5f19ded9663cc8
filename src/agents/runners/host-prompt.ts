import { fenced, shellWord } from "../../core/text.ts";
import { packagePath, userPath } from "../../system/paths.ts";
import type { Task } from "../task.ts";
import { promptSchema } from "../validate.ts";

interface Place {
  id: string;
  root: string;
  tree?: string;
}

/** All that an agent with no other context needs in order to answer one task. */
export function hostPrompt(task: Task, { id, root, tree }: Place): string {
  // A subagent's shell may not inherit our environment.
  const home = process.env.ONUS_HOME ? `ONUS_HOME=${shellWord(userPath("config"))} ` : "";
  const onus = `cd ${shellWord(root)} && ${home}${shellWord(process.execPath)} ${shellWord(packagePath("dist/cli.js"))}`;
  const tools = task.tools.map(
    ({ name, description, input }) => `- \`${name}\`: ${description} Input: ${JSON.stringify(promptSchema(input))}`,
  );
  return [
    `# Onus task ${id}`,
    "Read this file to its end: the procedure and how to answer come last.",
    task.system.trim(),
    task.shared.trim(),
    task.lens.trim(),
    ...(tree
      ? [
          "# Looking at the code",
          `The code after the change is frozen in ${tree}. Read and search there, not in the working folder, which may have moved on. Change nothing, and run none of it yourself.`,
        ]
      : []),
    ...(tools.length > 0
      ? [
          `You have about ${task.toolBudget} look-ups. Each tool below is a command that takes its input as JSON, in an argument or on standard input:`,
          fenced(`${onus} tool ${id} NAME '{…}'`, "sh"),
          tools.join("\n"),
        ]
      : []),
    "# Answering",
    `Send one JSON object on standard input. If the command names a problem, mend it and send the whole answer again.`,
    fenced(`${onus} answer ${id} <<'ONUS_ANSWER'\n{…}\nONUS_ANSWER`, "sh"),
    `Schema: ${JSON.stringify(promptSchema(task.schema))}\n`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
