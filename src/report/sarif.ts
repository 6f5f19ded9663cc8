import type { Location } from "../core/finding.ts";
import type { Review } from "../core/review.ts";
import { contractDiagnostics, findingAsText } from "./wording.ts";

const LEVELS = { critical: "error", suggestion: "warning", "nice-to-have": "note" } as const;

function artifact(path: string) {
  return { uri: path.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}

/** SARIF points at the head, so a deleted line is named in words. */
function place({ path, line, endLine = line, side }: Location) {
  if (side === "new")
    return { physicalLocation: { artifactLocation: artifact(path), region: { startLine: line, endLine } } };
  return {
    physicalLocation: { artifactLocation: artifact(path), region: { startLine: 1 } },
    message: { text: `Deleted line ${line}` },
  };
}

/** In a SARIF message, square brackets make links. */
function message(text: string) {
  return { text: text.replace(/[[\]]/g, "\\$&") };
}

/** SARIF 2.1.0. */
export function sarifReport(review: Review, version: string): object {
  const findings = review.findings.filter(({ status }) => status !== "resolved");
  const run = {
    tool: {
      driver: {
        name: "Onus",
        version,
        rules: review.axes.map(({ axis }) => ({ id: axis, shortDescription: { text: `The ${axis} axis` } })),
      },
    },
    invocations: [
      {
        executionSuccessful: review.status === "complete" || review.status === "empty",
        toolExecutionNotifications: review.reasons.map((reason) => ({ level: "note", message: message(reason) })),
      },
    ],
    results: [
      ...findings.map((finding) => {
        const { id, axis, severity, confidence, evidence, locations, suggestion, status, decision } = finding;
        return {
          ruleId: axis,
          level: confidence === "low" ? "note" : LEVELS[severity],
          message: message(findingAsText(finding)),
          locations: locations.slice(0, 1).map(place),
          relatedLocations: locations.slice(1).map((location, index) => ({ id: index + 1, ...place(location) })),
          partialFingerprints: { "onusFindingId/v1": id },
          suppressions: status === "dismissed" ? [{ kind: "external", justification: decision?.reason }] : undefined,
          fixes: suggestion && [
            {
              artifactChanges: [
                {
                  artifactLocation: artifact(suggestion.path),
                  replacements: [
                    {
                      deletedRegion: { startLine: suggestion.line, endLine: suggestion.endLine },
                      insertedContent: { text: suggestion.replacement },
                    },
                  ],
                },
              ],
            },
          ],
          properties: { severity, confidence, evidence: evidence.kind },
        };
      }),
      ...contractDiagnostics(review).map(({ id, text, blocking, location }) => ({
        ruleId: "api-contract",
        level: blocking ? "error" : "warning",
        message: message(text),
        locations: [place(location)],
        partialFingerprints: { "onusFindingId/v1": id },
      })),
    ],
    properties: { review: review.id, head: review.head, verdict: review.verdict, axes: review.axes },
  };
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
}
