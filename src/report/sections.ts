import type { Decision } from "../core/decision.ts";
import type { Review } from "../core/review.ts";
import { count, listSome } from "../core/text.ts";
import type { Heading } from "./headings.ts";
import { ciRows, dependencyRows } from "./signal-rows.ts";

/** A table of plain text that each format lays out in its own way. */
export interface Section {
  title: Heading;
  columns: string[];
  rows: string[][];
  /** Where to find what the terminal cannot show. */
  hint?: string;
}

function ruling(decision: Decision | undefined): string {
  return decision
    ? ` (${decision.action === "approve" ? "approved" : "rejected"} by ${decision.by}${decision.reason ? `: ${decision.reason}` : ""})`
    : "";
}

export function cohortSection({ cohorts }: Review): Section {
  return {
    title: "Reading order",
    columns: ["Cohort", "Why", "Files"],
    rows: cohorts.map(({ title, reason, files }, index) => [`${index + 1}. ${title}`, reason, listSome(files, 30)]),
  };
}

export function testSection({ tests }: Review): Section {
  const causes = {
    new: "fails only after the change",
    old: "fails before the change too",
    flaky: "flaky",
    unknown: "fails; the base could not be run",
  };
  return {
    title: "Build and tests",
    columns: ["Toolchain", "Result"],
    rows: tests.flatMap(({ toolchain, passed, skipped, failures }) => [
      [toolchain, `${passed} passed, ${failures.length} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`],
      ...failures.map(({ test, cause }) => ["", `${test}: ${causes[cause]}`]),
    ]),
  };
}

export function contractSection({ contract }: Review): Section {
  return {
    title: "API contract",
    columns: ["Id", "Severity", "Change"],
    rows: contract.map(({ id, severity, derived, detail, operations, location, decision }) => [
      id,
      derived ? `${severity} (advice)` : severity,
      `${operations.length > 0 ? `${listSome(operations)}: ` : ""}${detail} [${location.file}:${location.line}]${ruling(decision)}`,
    ]),
  };
}

export function snapshotSection({ snapshots }: Review): Section {
  return {
    title: "Snapshots",
    hint: "The images are in the saved report and in `onus studio`.",
    columns: ["Id", "Status", "Component"],
    rows: snapshots
      .filter(({ status }) => status !== "unchanged")
      .map(({ id, status, name, changedPixels, decision }) => [
        id,
        status,
        `${name}${changedPixels ? `, ${count(changedPixels, "pixel")}` : ""}${ruling(decision)}`,
      ]),
  };
}

export function dependencySection({ dependencies }: Review): Section {
  return {
    title: "Dependencies",
    columns: ["Lockfile", "Change"],
    rows: dependencies.flatMap(dependencyRows),
  };
}

export function ciSection({ ci }: Review): Section {
  return {
    title: "Failing CI jobs",
    columns: ["Job", "Failure"],
    rows: ci.flatMap(ciRows),
  };
}

/** With no model nothing is read, and listing every file as unread would say nothing. */
export function unreadSection({ files, model }: Review): Section {
  return {
    title: "Not read",
    columns: ["File", "Why"],
    rows: files
      .filter(({ coverage }) => coverage === "exempt" || (coverage === "unread" && model))
      .map(({ path, coverage, note }) => [path, note ? `${coverage}: ${note}` : coverage]),
  };
}

/** What the checks found, leaving out empty sections. */
export function checkSections(review: Review): Section[] {
  return [testSection, contractSection, snapshotSection, dependencySection, ciSection]
    .map((section) => section(review))
    .filter(({ rows }) => rows.length > 0);
}

export function allSections(review: Review): Section[] {
  return [cohortSection(review), ...checkSections(review), unreadSection(review)].filter(({ rows }) => rows.length > 0);
}
