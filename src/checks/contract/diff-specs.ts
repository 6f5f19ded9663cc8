import type { ContractChange } from "../../core/contract.ts";
import { compareAnnotations } from "./annotations.ts";
import { collectChanges, type Endpoint } from "./changes.ts";
import { type Comparison, type ComparisonGraph, type Mode, TooComplex } from "./comparison.ts";
import { inNew, inOld, mapPair, type Pair, valueChange, zipMaps } from "./difference.ts";
import { type Operation, operationsOf } from "./operation/operations.ts";
import { compareParameters } from "./operation/parameters.ts";
import { compareRequestBodies } from "./operation/request-body.ts";
import { compareResponses } from "./operation/responses.ts";
import { compareSecurity } from "./operation/security.ts";
import { compareServers } from "./operation/servers.ts";
import { createComparisonGraph } from "./schema/compare-schemas.ts";
import { asJson } from "./spec/json.ts";
import type { Spec } from "./spec/load.ts";
import { errorAt } from "./spec/places.ts";

type Aspect = [
  subject: Mode["subject"],
  message: Mode["flow"],
  compare: (comparison: Comparison, operations: Pair<Operation>) => void,
];

const ASPECTS: Aspect[] = [
  ["parameter", "request", compareParameters],
  ["request-body", "request", compareRequestBodies],
  ["response", "response", compareResponses],
];

/** Breaking changes come first. Throws a `SpecError` past the limits. */
export function diffSpecs(specs: Pair<Spec>): ContractChange[] {
  const graph = createComparisonGraph();
  try {
    const operations = mapPair(specs, (spec) => operationsOf(spec.root));
    const endpoints = [...zipMaps(operations)].map(([, before, after]) => compareEndpoint(graph, before, after));
    endpoints.push(compareInfo(graph, specs));
    graph.finish();
    return collectChanges(endpoints, specs);
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    const documents = [...specs.new.documents, ...specs.old.documents];
    throw errorAt(
      documents,
      { node: error.node ?? {} },
      `${error.message}, too many to compare. Use fewer nested oneOf and anyOf.`,
    );
  }
}

function compareEndpoint(
  graph: ComparisonGraph,
  before: Operation | undefined,
  after: Operation | undefined,
): Endpoint {
  const comparison = graph.create({ flow: "request", subject: "endpoint" });
  const operation = (after ?? before) as Operation;
  const at = after ? inNew(after.node) : inOld(operation.node);
  if (!before) comparison.note({ rule: "endpoint-added", effect: "widens", at, text: "the endpoint was added" });
  else if (!after)
    comparison.note({ rule: "endpoint-removed", effect: "narrows", at, text: "the endpoint was removed" });
  else {
    const operations = { old: before, new: after };
    compareAnnotations(comparison, { old: [before.node], new: [after.node] });
    for (const [subject, message, compare] of ASPECTS) {
      const flow = (message === "request") === operation.reversed ? "response" : "request";
      compare(comparison.include(comparison.branch({ subject, flow })), operations);
    }
    if (!operation.reversed) {
      compareServers(comparison, operations);
      compareSecurity(comparison.include(comparison.branch({ subject: "security" })), operations);
    }
  }
  return { operation, comparison, at };
}

function compareInfo(graph: ComparisonGraph, specs: Pair<Spec>): Endpoint {
  const comparison = graph.create({ flow: "request", subject: "info" });
  const { old: before, new: after } = mapPair(specs, (spec) => asJson(spec.root.info));
  const at = inNew(after, "version");
  if (before.version !== undefined && after.version !== undefined && String(before.version) !== String(after.version))
    comparison.note({ ...valueChange("version", before.version, after.version), effect: "informs", at });
  return { comparison, at };
}
