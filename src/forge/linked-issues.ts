import pLimit from "p-limit";
import { UserError } from "../core/errors.ts";
import { isRepositoryName } from "./address.ts";
import { ForgeError, type LinkedIssues, type Pull } from "./forge.ts";

const MAX_ISSUES = 50;
/** Code and a template's hidden hints name no issue. An unclosed one runs to the end, which keeps the scan linear. */
const NOT_PROSE = /```[\s\S]*?(?:```|$)|<!--[\s\S]*?(?:-->|$)|`[^`\n]*`/g;
const CLOSING_WORD = /\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)):?\s+$/i;
const REFERENCE =
  /(?<![\w&/.-])(?:https?:\/\/(?<host>[^/\s]+)\/(?<linked>[\w./-]{3,255}?)(?:\/-)?\/(?:issues|work_items)\/|(?<named>[\w.-]{1,100}\/[\w./-]{1,255})?#|GH-)(?<number>[1-9]\d{0,8})\b/g;

export interface IssueReference {
  repository: string;
  number: number;
}

export type Issue = Omit<LinkedIssues["issues"][number], "reference">;

interface Wanted extends IssueReference {
  /** A bare mention may be no issue at all, so its absence is no loss. */
  required: boolean;
  /** Named by the user, and not by the author. */
  asked?: boolean;
}

/** `read` gives undefined for what is passed over, such as a pull request. */
export async function readLinkedIssues(
  pull: Pull,
  closing: readonly IssueReference[],
  also: readonly string[],
  read: (reference: Wanted) => Promise<Issue | undefined>,
): Promise<LinkedIssues> {
  const certain = [...also.map((text) => ({ ...parseReference(text, pull), asked: true })), ...closing];
  const all = [...certain.map((reference) => ({ ...reference, required: true })), ...namedInText(pull)];
  const wanted = new Map<string, Wanted>();
  for (const entry of all.toSorted((a, b) => Number(b.required) - Number(a.required))) {
    const key = `${entry.repository.toLowerCase()}#${entry.number}`;
    if (!wanted.has(key)) wanted.set(key, entry);
  }
  const results = await pLimit(4).map(wanted.values(), async (entry, index): Promise<Partial<LinkedIssues>> => {
    const reference = `${entry.repository}#${entry.number}`;
    const missing = (reason: string) => ({ unreadable: [{ reference, reason }] });
    if (index >= MAX_ISSUES) return entry.required ? missing(`Only ${MAX_ISSUES} linked issues are read.`) : {};
    try {
      const issue = await read(entry);
      return issue ? { issues: [{ reference, ...issue }] } : {};
    } catch (error) {
      if (!(error instanceof ForgeError)) throw error;
      return entry.required || error.kind !== "not-found" ? missing(error.message) : {};
    }
  });
  return {
    issues: results.flatMap(({ issues }) => issues ?? []),
    unreadable: results.flatMap(({ unreadable }) => unreadable ?? []),
  };
}

export function parseReference(text: string, { ref }: Pull): IssueReference {
  const [, repository = ref.repository, number] = /^(?:(.+)#|#)?([1-9]\d{0,14})$/.exec(text) ?? [];
  if (!number || !isRepositoryName(repository))
    throw new UserError(`"${text}" is not an issue. Write --issue N or --issue OWNER/REPO#N.`);
  return { repository, number: Number(number) };
}

function namedInText({ title, body, ref }: Pull): Wanted[] {
  const prose = `${title.replace(NOT_PROSE, " ")}\n${body.replace(NOT_PROSE, " ")}`;
  return [...prose.matchAll(REFERENCE)].flatMap(({ groups = {}, index }) => {
    const repository = groups.linked ?? groups.named ?? ref.repository;
    if ((groups.host ?? ref.host).toLowerCase() !== ref.host || !isRepositoryName(repository)) return [];
    const required = CLOSING_WORD.test(prose.slice(Math.max(0, index - 20), index));
    return [{ repository, number: Number(groups.number), required }];
  });
}
