import type { Location } from "../core/finding.ts";
import type { Review } from "../core/review.ts";
import { contractDiagnostics, findingAsText } from "./wording.ts";

const SEVERITIES = { critical: "ERROR", suggestion: "WARNING", "nice-to-have": "INFO" } as const;

function range(line: number, endLine = line) {
  return { start: { line }, end: { line: endLine } };
}

/** A deleted line has no place at the head, so it is reported on its file. */
function place({ path, line, endLine, side }: Location) {
  return side === "new" ? { path, range: range(line, endLine) } : { path };
}

/** Reviewdog's diagnostic format. */
export function rdjsonReport(review: Review): object {
  const findings = review.findings
    .filter(({ status }) => status === "open")
    .map((finding) => {
      const { id, severity, confidence, suggestion } = finding;
      const [first, ...others] = finding.locations as [Location, ...Location[]];
      return {
        message: findingAsText(finding),
        location: place(first),
        severity: confidence === "low" ? "INFO" : SEVERITIES[severity],
        code: { value: id },
        suggestions:
          suggestion?.path === first.path
            ? [{ range: range(suggestion.line, suggestion.endLine), text: suggestion.replacement }]
            : undefined,
        related_locations: others.map((location) => ({ location: place(location) })),
      };
    });
  const contract = contractDiagnostics(review).map(({ id, text, blocking, location }) => ({
    message: text,
    location: place(location),
    severity: blocking ? "ERROR" : "WARNING",
    code: { value: id },
  }));
  return { source: { name: "onus" }, diagnostics: [...findings, ...contract] };
}
