import type { Repository } from "./repository.ts";

export async function sameFiles(repo: Repository, a: string, b: string): Promise<boolean> {
  const [first, second] = (await repo.gitText(["rev-parse", `${a}^{tree}`, `${b}^{tree}`])).split("\n");
  return first === second;
}
