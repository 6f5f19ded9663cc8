import { z } from "zod";
import { Artifact } from "../core/artifact.ts";
import { CiSignal } from "../core/ci.ts";
import { Cohort } from "../core/cohort.ts";
import { ContractChange } from "../core/contract.ts";
import { DependencyDiff } from "../core/dependency.ts";
import { Finding } from "../core/finding.ts";
import { Impact, MAX_IMPACT_DEPTH } from "../core/impact.ts";
import { ReviewRequest } from "../core/request.ts";
import { Effort, Review } from "../core/review.ts";
import { Snapshot } from "../core/snapshot.ts";
import { Round, RoundRequest } from "../rounds/round.ts";
import { ChangeView, Hunk, RepositoryView, RunSummary, Status } from "./views.ts";

const InRepository = z.strictObject({
  repository: z
    .string()
    .optional()
    .describe("A listed clone's path, or its OWNER/NAME. By default, the one that the Studio was started in."),
});
const pr = z.int().min(1).optional().describe("A pull request's number.");
const NamedReview = InRepository.extend({
  review: z.string().optional().describe("A review's id. Without it: the latest review of `pr`, or of the repository."),
  pr,
});
export type NamedReview = z.infer<typeof NamedReview>;

const NamedChange = InRepository.extend({
  review: z.string().optional().describe("The change that this review is of."),
  pr,
  ...ReviewRequest.pick({ target: true, base: true, commit: true }).shape,
});
export type NamedChange = z.infer<typeof NamedChange>;

const CheckOptions = ReviewRequest.pick({ effort: true, run: true, gate: true });
const ModelOptions = ReviewRequest.pick({
  model: true,
  noModel: true,
  fresh: true,
  timeoutMinutes: true,
  maxTokens: true,
});
const depth = z.int().min(1).max(MAX_IMPACT_DEPTH).optional();
const commit = z.string().regex(/^[0-9a-f]{40,64}$/, "must be a full commit id");
const path = z
  .string()
  .refine((text) => !/^\/|(^|\/)\.\.(\/|$)/.test(text), "must be a path inside the repository, from its root");
const ids = z.array(z.string()).min(1);
const reason = z.string().max(10_000).optional();
const ruling = z.enum(["approve", "reject", "reopen"]);
const Done = z.object({});

/** Lists are empty until `state` is `finished`. */
const OfRun = z.object({ review: z.string(), state: RunSummary.shape.state });
const AxisResults = OfRun.extend(Review.pick({ verdict: true, event: true, reasons: true, axes: true }).shape);
const Cohorts = OfRun.extend({ cohorts: z.array(Cohort) });

/** Every `review_studio.*` operation. One with `watch` also has a `watchName` twin that streams its value. */
export const OPERATIONS = {
  compute: {
    summary: "Compute the cohorts and the deterministic axes for the current head, with no model",
    input: NamedChange.extend(CheckOptions.shape),
    output: AxisResults.extend({
      ...Cohorts.shape,
      head: z.string(),
      contract: z.array(ContractChange),
      snapshots: z.array(Snapshot),
    }),
  },
  cohorts: { summary: "The cohorts, riskiest first", watch: true, input: NamedReview, output: Cohorts },
  blastRadius: {
    summary: "What depends on a file",
    watch: true,
    input: NamedReview.extend({ path, depth }),
    output: Impact,
  },
  cohortImpact: {
    summary: "What depends on the code that a cohort changes",
    watch: true,
    input: NamedChange.extend({
      cohort: z.string().describe("Its key."),
      depth,
      current: z.boolean().optional().describe("Of the change as `change` last gave it, which needs no review."),
    }),
    output: Impact,
  },
  ciSignals: {
    summary: "The head's failing CI jobs",
    watch: true,
    input: NamedReview,
    output: OfRun.extend({ ci: z.array(CiSignal) }),
  },
  dependencyDiffs: {
    summary: "What changed in each lockfile",
    watch: true,
    input: NamedReview,
    output: OfRun.extend({ dependencies: z.array(DependencyDiff) }),
  },
  contractDiffs: {
    summary: "The API contract's changes",
    watch: true,
    input: NamedReview,
    output: OfRun.extend({ contract: z.array(ContractChange) }),
  },
  visualDiffs: {
    summary: "The snapshots",
    watch: true,
    input: NamedReview,
    output: OfRun.extend({ snapshots: z.array(Snapshot) }),
  },
  axisResults: {
    summary: "The verdict, its reasons and the six axes",
    watch: true,
    input: NamedReview,
    output: AxisResults,
  },
  findings: {
    summary: "The findings",
    watch: true,
    input: NamedReview,
    output: OfRun.extend({ findings: z.array(Finding) }),
  },
  status: {
    summary: "A run's progress, and then its whole review",
    watch: true,
    input: NamedReview.extend({ series: ChangeView.shape.series.optional() }),
    output: Status,
  },

  setContractDecision: {
    summary: "Rule on a contract change",
    input: NamedReview.extend({ id: z.string(), decision: ruling, reason }),
    output: AxisResults,
  },
  approveVisual: {
    summary: "Rule on a snapshot",
    input: NamedReview.extend({ id: z.string(), decision: ruling.default("approve"), reason }),
    output: AxisResults,
  },
  setFindingDecision: {
    summary: "Dismiss or reopen findings",
    input: NamedReview.extend({ ids, decision: z.enum(["dismiss", "reopen"]), reason }),
    output: AxisResults,
  },

  defaults: {
    summary: "The model and the effort that `start` would use",
    input: InRepository.extend({ pr }),
    output: z.object({ model: z.string().nullable(), effort: Effort }),
  },
  start: {
    summary:
      "Start a review of the current head, and answer once it has an id. With `review` and no `model`, that review's choices stand",
    input: NamedChange.extend({ ...CheckOptions.shape, ...ModelOptions.shape }),
    output: OfRun,
  },
  cancel: { summary: "Stop a review, and keep its finished work", input: NamedReview, output: Done },
  resume: { summary: "Go on with an interrupted review", input: NamedReview, output: OfRun },
  head: {
    summary: "Whether the head has moved past a review",
    input: NamedReview,
    output: z.object({ head: z.string(), moved: z.boolean() }),
  },
  post: {
    summary: "Post a review, or some of its findings, to its pull request",
    input: NamedReview.extend({ ids: ids.optional(), dryRun: z.boolean().optional() }),
    output: z.object({
      summary: z.string(),
      url: z.string().optional(),
      body: z.string(),
      comments: z.array(z.object({ path: z.string(), line: z.int(), body: z.string() })),
    }),
  },
  fix: {
    summary: "Apply findings to the working tree",
    input: NamedReview.extend({ ids: ids.optional() }),
    output: z.object({ summary: z.string(), findings: z.array(Finding) }),
  },

  round: {
    summary: "What review bots have said about a pull request's present head",
    input: InRepository.extend(RoundRequest.pick({ pull: true, bots: true }).shape),
    output: Round,
  },

  change: {
    summary: "A change's files and cohorts: as a review saw them, or at the current head",
    input: NamedChange,
    output: ChangeView,
  },
  diff: {
    summary: "The hunks of some of a change's files",
    input: NamedChange.extend({ head: commit, paths: z.array(path).max(1000) }),
    output: z.object({ files: z.array(z.object({ path: z.string(), hunks: z.array(Hunk) })) }),
  },
  source: {
    summary: "The lines of a file at a commit",
    input: InRepository.extend({ commit, path, from: z.int().min(1).default(1), to: z.int().min(1).optional() }),
    output: z.object({ lines: z.array(z.string()) }),
  },
  setViewed: {
    summary: "Mark a file as viewed, until its diff changes",
    input: InRepository.extend({ series: z.string(), path, digest: z.string(), viewed: z.boolean() }),
    output: Done,
  },
  artifact: {
    summary: "An artifact, by default its latest revision",
    input: NamedReview.extend({ id: z.string(), revision: z.int().min(1).optional() }),
    output: Artifact,
  },
  image: {
    summary: "One of a snapshot's images",
    input: InRepository.extend({ name: z.string().regex(/^[\w-]+\.png$/, "must be a name from a snapshot's images") }),
    output: z.object({ png: z.string().describe("Base64.") }),
  },

  repositories: {
    summary: "The listed repositories, with their index and their latest reviews",
    watch: true,
    input: z.strictObject({}),
    output: z.object({ repositories: z.array(RepositoryView) }),
  },
  addRepository: {
    summary: "List a clone",
    input: z.strictObject({ path: z.string().min(1) }),
    output: z.object({ path: z.string() }),
  },
  removeRepository: {
    summary: "Take a clone off the list; its reviews stay",
    input: z.strictObject({ path: z.string() }),
    output: Done,
  },
  indexCode: {
    summary: "Start the index_code pipeline; `watchRepositories` shows its progress",
    input: InRepository,
    output: Done,
  },
  localChange: {
    summary: "The size of the uncommitted change",
    input: InRepository,
    output: z.object({ branch: z.string().optional(), files: z.int(), added: z.int(), deleted: z.int() }),
  },
  openPulls: {
    summary: "The open pull requests",
    input: InRepository,
    output: z.object({
      pulls: z.array(z.object({ number: z.int(), title: z.string(), author: z.string(), draft: z.boolean() })),
      unavailable: z.string().optional().describe("Why this repository has no list."),
    }),
  },
} as const;

type Operations = typeof OPERATIONS;
export type Operation = keyof Operations;
export type Watchable = { [Name in Operation]: Operations[Name] extends { watch: true } ? Name : never }[Operation];
export type Input<Name extends Operation> = z.input<Operations[Name]["input"]>;
export type ParsedInput<Name extends Operation> = z.output<Operations[Name]["input"]>;
export type Output<Name extends Operation> = z.output<Operations[Name]["output"]>;
