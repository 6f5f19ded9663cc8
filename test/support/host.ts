import { readFileSync } from "node:fs";
import { onus } from "./cli.ts";
import { defaultAnswer, roleOf } from "./model.ts";

export interface HostTask {
  id: string;
  role: string;
  prompt: string;
}

/** Plays the calling agent: runs a command, answers its tasks (by default as the scripted model would), and repeats. */
export async function playHost(
  cwd: string,
  args: string[],
  script: (task: HostTask) => unknown = () => undefined,
  env = {},
) {
  const answered: HostTask[] = [];
  for (;;) {
    const result = await onus(cwd, [...args, "--json"], { env });
    if (result.exitCode !== 4) return Object.assign(result, { answered });
    for (const { id, role, promptFile } of result.json.tasks) {
      const task = { id, role, prompt: readFileSync(promptFile, "utf8") };
      const fields = Object.keys(JSON.parse(task.prompt.split("\nSchema: ").at(-1) ?? "").properties);
      const answer = (await script(task)) ?? defaultAnswer(roleOf(fields), task.prompt);
      const reply = await onus(cwd, ["answer", id], { input: JSON.stringify(answer), env });
      if (reply.exitCode !== 0) throw new Error(`The answer to ${id} was refused: ${reply.stderr}`);
      answered.push(task);
    }
  }
}
