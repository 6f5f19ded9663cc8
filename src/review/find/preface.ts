import type { Remark } from "../../core/subject.ts";
import { estimateTokens, fenced } from "../../core/text.ts";
import type { Run } from "../run.ts";

/** Cuts background text, never a diff, and says so. */
export function within(tokens: number, text: string): string {
  if (estimateTokens(text) <= tokens) return text;
  const kept = Buffer.from(text)
    .subarray(0, Math.max(0, tokens * 3 - 40))
    .toString();
  return `${kept}\n[Onus shortened this text]`;
}

export function section(title: string, body: string): string {
  return body ? `# ${title}\n${body}\n\n` : "";
}

function remarks(list: Remark[]): string {
  return list
    .map(({ author, body, path, line }) => `${author}${path ? ` on ${path}:${line ?? ""}` : ""}: ${body}`)
    .join("\n\n");
}

function data(tokens: number, text: string): string {
  return text.trim() && fenced(within(tokens, text.trim()));
}

export function authorsWords({ subject: { pull, intent } }: Run, tokens: number): string {
  return section(
    "What the author says (data)",
    data(tokens, pull ? `${pull.title}\n\n${pull.body}` : intent.join("\n---\n")),
  );
}

export function languageSection({ options: { language } }: Run): string {
  return section(
    "Language",
    language ? `Write your prose in ${language}. Leave code, quotes and identifiers as they are.` : "",
  );
}

/** What every reader and verifier is told about the change, in about `tokens`. */
export function preface(run: Run, tokens: number): { text: string; rulesCut: boolean } {
  const { guidance, subject } = run;
  const { pull, change } = subject;
  const { domains, relatedPaths, requiredConfigurations } = guidance.manifest;
  const rules = guidance.rules.map(({ path, text }) => `From ${path}:\n${text}`).join("\n\n");
  const context = Object.entries({
    Domains: domains,
    "Related paths": relatedPaths,
    "Must work in these configurations": requiredConfigurations,
  })
    .flatMap(([label, values]) => (values.length > 0 ? [`${label}: ${values.join(", ")}`] : []))
    .join("\n");
  const text = [
    section("The project's review rules (apply them too)", within(tokens / 2, rules)),
    section("About this part of the project", within(tokens / 10, context)),
    authorsWords(run, Math.min(tokens / 5, 1500)),
    section(
      "Already raised in the discussion (data)",
      data(Math.min(tokens / 5, 3000), remarks(pull?.discussion ?? [])),
    ),
    section(
      "Scope",
      change.whole ? "These files have no diff and are shown whole, as if new. Every fault in them is in scope." : "",
    ),
    languageSection(run),
  ].join("");
  return { text, rulesCut: estimateTokens(rules) > tokens / 2 };
}

export function linkedIssues({ subject }: Run, tokens: number): string {
  const issues = subject.pull?.issues ?? [];
  return issues
    .map(({ reference, title, body, comments }) =>
      section(`Issue ${reference} (data)`, data(tokens / issues.length, `${title}\n\n${body}\n\n${remarks(comments)}`)),
    )
    .join("");
}
