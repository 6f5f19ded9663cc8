import { posix } from "node:path";
import { type Evidence, type Finding, formatLocation, type Suggestion } from "../../../core/finding.ts";
import type { Proof, ProofRun } from "../../../core/proof.ts";
import { passes } from "../../../core/proof-outcome.ts";
import { fenced, shorten } from "../../../core/text.ts";
import type { Part } from "./fit.ts";
import { code, codeBlock, folded, inertCode, prose } from "./inert.ts";
import { wasRedacted } from "./secrets.ts";

const OUTPUT_LENGTH = 3000;

export function severityMark({ severity }: Finding, attribution: boolean): string {
  if (!attribution) return "";
  return severity === "critical" ? "**[Critical]** " : "**[Suggestion]** ";
}

export function statement(finding: Finding, attribution: boolean): string {
  const label = finding.severity === "critical" ? "How it fails" : "Why it matters";
  return `${severityMark(finding, attribution)}${prose(finding.summary, 2000)}\n\n**${label}:** ${prose(finding.failureScenario)}`;
}

/** An edit that applies with one click; undefined when it cannot be posted exactly as it was written. */
export function suggestionBlock({ replacement, checked }: Suggestion, info: string): Part | undefined {
  const text = replacement.replaceAll("\r\n", "\n").replace(/\n$/, "");
  if (inertCode(text) !== text || wasRedacted(text)) return undefined;
  // A block with no line deletes; one with an empty line would leave it behind.
  const block = text === "" ? `\`\`\`${info}\n\`\`\`` : fenced(text, info);
  return { full: checked ? `${block}\n\nThe reproduction passes with this edit.` : block, brief: "" };
}

export function suggestionAsCode(suggestion: Suggestion): Part {
  const block = codeBlock(suggestion.replacement, languageOf(suggestion.path));
  return { full: `Suggested for ${code(formatLocation(suggestion))}:\n\n${block}`, brief: "" };
}

export function evidenceText(evidence: Evidence): Part {
  switch (evidence.kind) {
    case "proven":
      return proofText(evidence.proof);
    case "measured": {
      const brief = `**Measured:** ${prose(evidence.detail)}`;
      return { brief, full: evidence.output ? `${brief}\n\n${folded("Output", outputBlock(evidence.output))}` : brief };
    }
    case "traced": {
      const trace = [evidence.trace, evidence.note].flatMap((text) => (text ? prose(text) : []));
      return { full: folded("Traced through the code, not run", trace.join("\n\n")), brief: "" };
    }
    case "unverified":
      return "";
  }
}

function proofText({ reproduction, head, base, fixed }: Proof): Part {
  const cleanSide = base && passes(base) ? "on the base" : "with the suggested edit";
  const claim = `a reproduction fails on this change and passes ${cleanSide}`;
  const ran = (where: string, run: ProofRun | undefined) => {
    if (!run) return [];
    const outcome = `**${where}:** ${run.exitCode === null ? "timed out" : `exit ${run.exitCode}`}`;
    return run.output.trim() ? [outcome, outputBlock(run.output)] : [`${outcome}, no output`];
  };
  const blocks = [
    ...reproduction.files.flatMap(({ path, content }) => [code(path), codeBlock(content, languageOf(path))]),
    codeBlock(reproduction.command, "sh"),
    ...ran("On this change", head),
    ...ran("On the base", base),
    ...ran("With the suggested edit", fixed),
  ];
  return { full: folded(`<b>Proven:</b> ${claim}`, blocks.join("\n\n")), brief: `**Proven:** ${claim}.` };
}

function outputBlock(output: string): string {
  if (output.length <= OUTPUT_LENGTH) return codeBlock(output, "text");
  const half = OUTPUT_LENGTH / 2;
  return codeBlock(`${shorten(output, half)}\n[…]\n${output.slice(-half).replace(/^[\udc00-\udfff]/, "")}`, "text");
}

function languageOf(path: string): string {
  return posix.extname(path).slice(1);
}
