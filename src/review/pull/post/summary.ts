import { type Finding, formatLocation, type Location } from "../../../core/finding.ts";
import type { Review } from "../../../core/review.ts";
import { count } from "../../../core/text.ts";
import { checkSections, cohortSection, type Section, unreadSection } from "../../../report/sections.ts";
import { coverageFigures, diffFigures, settlement, VERDICT_NAMES } from "../../../report/wording.ts";
import type { Distribution } from "./distribute.ts";
import type { PostedEvent } from "./event.ts";
import { evidenceText, severityMark, statement, suggestionAsCode } from "./finding-text.ts";
import type { Part } from "./fit.ts";
import { picturedSnapshots } from "./images.ts";
import { code, folded, prose, table } from "./inert.ts";
import type { CommentStyle } from "./inline-comments.ts";
import type { PostableReview } from "./materials.ts";

const VERDICT_SIGNS = { ship: "🟢", hold: "🟡", block: "🔴" } as const;
const BRIEF_ROWS = 15;

interface Summary extends Pick<Distribution, "inline" | "inSummary"> {
  review: PostableReview;
  round: number;
  event: PostedEvent;
  style: CommentStyle;
  /** Posted before, and still open. */
  standing: Finding[];
  imageUrls: Record<string, string>;
}

/** The review's body, most important first. Empty when the inline comments say all that there is to say. */
export function summaryParts(summary: Summary): Part[] {
  const { review, round, event, inline, inSummary, standing, style } = summary;
  const sections = checkSections(review);
  const plain = review.verdict === "ship" && review.event === "comment" && review.withheldApproval.length === 0;
  const news =
    inSummary.length + standing.length + review.contract.length + review.dependencies.length + review.ci.length;
  if (plain && round === 1 && inline.length > 0 && news + picturedSnapshots(review).length === 0) return [];

  const blockingNote = review.event === "request-changes" && style.traits.blockingNote;
  return [
    ...heading(summary),
    event.downgrade ? `> Posted as a comment, because ${prose(event.downgrade)}.` : "",
    blockingNote ? `> **Blocking: do not merge.** ${blockingNote}` : "",
    { full: round === 1 && review.summary ? prose(review.summary, 1500) : "", brief: "" },
    ...verdictParts(summary),
    ...(inSummary.length > 0
      ? ["#### Findings with no inline comment", ...inSummary.map((finding) => findingPart(summary, finding))]
      : []),
    ...settledParts(review),
    ...sections.map(sectionPart),
    imagePart(summary),
    detailsPart(review),
  ];
}

function heading({ review, round, inline, inSummary, standing }: Summary): string[] {
  const fresh = [...inline, ...inSummary];
  const proven = fresh.filter(({ evidence }) => evidence.kind === "proven").length;
  const fixed = review.findings.filter(({ status }) => status === "resolved").length;
  const tally = [
    fresh.length > 0 &&
      `${count(fresh.length, round > 1 ? "new finding" : "finding")}${proven > 0 ? ` (${proven} proven)` : ""}`,
    standing.length > 0 && `${standing.length} still open`,
    fixed > 0 && `${fixed} fixed`,
  ].filter(Boolean);
  const facts = [
    round > 1 && `Round ${round}`,
    review.head.slice(0, 7),
    `${diffFigures(review)} (${coverageFigures(review)})`,
  ];
  return [
    `### ${VERDICT_SIGNS[review.verdict]} ${VERDICT_NAMES[review.verdict]}${tally.length > 0 ? `: ${tally.join(", ")}` : ""}`,
    facts.filter(Boolean).join(" · "),
  ];
}

/** The ids that a person can rule on, and then every other reason why the verdict is no better. */
function verdictParts(summary: Summary): Part[] {
  const { review, inline, inSummary, standing } = summary;
  const shown = new Set([...inline, ...inSummary, ...standing].map(({ id }) => id));
  const held = new Set(review.heldBy);
  const describe = (finding: Finding) => {
    const { id, shortSummary, locations, evidence, earlier, confidence } = finding;
    // What is unconfirmed, or was left out of this post, is named only by its id.
    if (!shown.has(id))
      return [
        code(id),
        confidence === "low" ? "A possible critical, not confirmed" : "A critical",
        "",
        "in the report",
      ];
    const state = earlier ? `${earlier.ruling} since round ${earlier.round}` : evidence.kind;
    return [code(id), prose(shortSummary), link(review, locations[0] as Location), state];
  };
  const rows = [
    ...review.findings.filter(({ id }) => held.has(id)).map(describe),
    ...review.contract
      .filter(({ id }) => held.has(id))
      .map(({ id, detail, location, severity, decision }) => [
        code(id),
        prose(detail, 300),
        link(review, { ...location, path: location.file }),
        decision ? "rejected" : severity,
      ]),
    ...review.snapshots
      .filter(({ id }) => held.has(id))
      .map(({ id, name, path, status, decision }) => [
        code(id),
        prose(name),
        path ? code(path) : "",
        decision ? "rejected" : status,
      ]),
  ];
  const others = standing.filter(({ id }) => !held.has(id)).map(describe);
  // The reasons that name an id are the table's rows, and an error may name the reviewer's own machine.
  const reasons = review.reasons.filter(
    (reason) => !reason.includes("`onus decide ") && !review.errors.includes(reason),
  );
  if (review.errors.length > 0) reasons.push("The review did not finish. Its log says why.");
  const commands = [
    review.findings.some(({ id }) => held.has(id)) && "`/onus dismiss ID reason`",
    [...review.contract, ...review.snapshots].some(({ id }) => held.has(id)) &&
      "`/onus approve ID` or `/onus reject ID`",
  ].filter(Boolean);
  const canRule = review.pull.forge !== "aone" && commands.length > 0;
  return [
    titledTable("What holds the verdict", rows),
    reasons.map((reason) => `- ${prose(reason, 600)}`).join("\n"),
    canRule ? `Anyone with write access can rule in a comment, for the next run to read: ${commands.join("; ")}.` : "",
    titledTable("Still open", others),
  ];
}

function titledTable(title: string, rows: string[][]): Part {
  return rows.length > 0 ? tablePart(["Id", "What", "Where", "State"], rows, (text) => `#### ${title}\n\n${text}`) : "";
}

function tablePart(columns: string[], rows: string[][], frame: (text: string) => string) {
  const more = rows.length > BRIEF_ROWS ? `\n\nAnd ${rows.length - BRIEF_ROWS} more.` : "";
  return { full: frame(table(columns, rows)), brief: frame(table(columns, rows.slice(0, BRIEF_ROWS)) + more) };
}

function findingPart({ review, style }: Summary, finding: Finding): Part {
  const attribution = style.signature !== undefined;
  const places = finding.locations.slice(0, 10).map((location) => link(review, location));
  const extras = [finding.suggestion ? suggestionAsCode(finding.suggestion) : "", evidenceText(finding.evidence)];
  const blocks = [
    `${places.join(", ")} · ${code(finding.id)}`,
    statement(finding, attribution),
    ...extras.map((part) => (typeof part === "string" ? part : part.full)),
    "---",
  ];
  return {
    full: blocks.filter(Boolean).join("\n\n"),
    brief: `- ${severityMark(finding, attribution)}${prose(finding.shortSummary)} at ${code(formatLocation(finding.locations[0] as Location))} · ${code(finding.id)}`,
  };
}

function settledParts({ findings }: Review): Part[] {
  const list = (title: string, status: Finding["status"], remark: (finding: Finding) => string): Part => {
    const items = findings.filter((finding) => finding.status === status && finding.confidence === "high");
    const lines = items.map((finding) => `- ${code(finding.id)} ${prose(finding.shortSummary)}${remark(finding)}`);
    return { full: items.length > 0 ? `#### ${title}\n\n${lines.join("\n")}` : "", brief: "" };
  };
  return [
    list("Fixed", "resolved", () => ""),
    list("Dismissed", "dismissed", (finding) => ` (${prose(settlement(finding), 300)})`),
  ];
}

function sectionPart({ title, columns, rows }: Section): Part {
  const cells = rows.map((row) => row.map((cell) => prose(cell, 400)));
  return tablePart(columns, cells, (text) => folded(title, text));
}

function imagePart({ review, imageUrls }: Summary): Part {
  const rows = picturedSnapshots(review).flatMap(({ id, name, images }) => {
    const cells = (["before", "after", "difference"] as const).map((kind) => {
      const url = imageUrls[images[kind] ?? ""];
      return url ? `![${kind}](${url})` : "";
    });
    return cells.some(Boolean) ? [[`${prose(name)} ${code(id)}`, ...cells]] : [];
  });
  return { full: rows.length > 0 ? table(["Snapshot", "Before", "After", "Difference"], rows) : "", brief: "" };
}

function detailsPart(review: Review): Part {
  const axes: Section = {
    title: "Axes",
    columns: ["Axis", "State", "Note"],
    rows: review.axes
      .filter(({ state }) => state !== "not-applicable")
      .map(({ axis, state, gated, note = "" }) => [axis, gated ? state : `${state} (not gated)`, note]),
  };
  const tables = [axes, ...(review.cohorts.length > 1 ? [cohortSection(review)] : []), unreadSection(review)]
    .filter(({ rows }) => rows.length > 0)
    .map(({ columns, rows }) =>
      tablePart(
        columns,
        rows.map((row) => row.map((cell) => prose(cell, 400))),
        (text) => text,
      ),
    );
  const notes = review.notes.map((note) => `- ${prose(note, 400)}`).join("\n");
  const text = (form: "full" | "brief") =>
    folded("What was checked", [...tables.map((part) => part[form]), notes].filter(Boolean).join("\n\n"));
  return { full: text("full"), brief: text("brief") };
}

/** The place, linked to the reviewed commit where the forge's address for it is known. */
function link({ pull, head, base }: Review, location: Pick<Location, "path" | "line" | "endLine" | "side">): string {
  const name = code(formatLocation(location));
  const repository = pull && /^(.*\/)(?:pull|merge_requests)\/\d+$/.exec(pull.url)?.[1];
  if (!repository || pull.forge === "aone") return name;
  const path = location.path
    .split("/")
    .map((part) => encodeURIComponent(part).replaceAll("(", "%28").replaceAll(")", "%29"));
  return `[${name}](${repository}blob/${location.side === "old" ? base : head}/${path.join("/")}#L${location.line})`;
}
