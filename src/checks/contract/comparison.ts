import type { ContractChange } from "../../core/contract.ts";
import { type Difference, type Flow, type Pair, severityOf } from "./difference.ts";

export interface Mode {
  flow: Flow;
  /** What a change to these schemas is a change of. */
  subject: ContractChange["subject"];
  /** Values travel as text, as in a query or a header: any number is also a string. */
  text?: boolean;
  xml?: boolean;
  /** Old clients had to send the parameter, so none relies on its default. */
  alwaysSent?: boolean;
  /** The schema only adds conditions to another, so a property that it leaves out may still be sent. */
  exact?: boolean;
}

/** A value must fit one of several schemas: the first candidate that does not break wins. */
interface Choice {
  owner: Comparison;
  candidates: Iterator<Comparison>;
  current?: Comparison;
  settle(winner: Comparison | undefined): void;
}

/** One old thing against its new form: its own differences, and the comparisons of its parts. */
export class Comparison {
  readonly differences: Difference[] = [];
  readonly parts: Comparison[] = [];
  readonly wholes: Comparison[] = [];
  /** The choices in which it is, or was, a candidate. */
  readonly choices: Choice[] = [];
  broken = false;

  constructor(
    readonly graph: ComparisonGraph,
    readonly mode: Mode,
  ) {}

  note(difference: Difference): void {
    this.differences.push(difference);
    if (severityOf(difference.effect, this.mode.flow) === "breaking") this.graph.markBroken(this);
  }

  include(part: Comparison): Comparison {
    this.parts.push(part);
    part.wholes.push(this);
    if (part.broken) this.graph.markBroken(this);
    return part;
  }

  /** A comparison that is not yet a part of any other. */
  branch(mode: Partial<Mode> = {}): Comparison {
    return this.graph.create({ ...this.mode, ...mode });
  }

  /** Each list is a conjunction of schemas; an empty one allows anything. */
  descend(schemas: Pair<readonly unknown[]>, mode?: Partial<Mode>): void {
    if (schemas.old.length === 0 && schemas.new.length === 0) return;
    this.include(this.graph.compareSchemas(schemas, mode ? { ...this.mode, ...mode } : this.mode));
  }

  /** `settle` is told the winner once everything is compared. With none, this comparison is broken. */
  choose(candidates: Iterator<Comparison>, settle: Choice["settle"]): void {
    this.graph.addChoice({ owner: this, candidates, settle });
  }
}

const MAX_COMPARISONS = 1_000_000;

/** Thrown where there is no spec at hand to name the line. */
export class TooComplex extends Error {
  constructor(
    problem: string,
    readonly node?: object,
  ) {
    super(problem);
  }
}

interface SchemaRules {
  /** Drops what does not tell one conjunction from another. */
  normalise(schemas: readonly unknown[]): object[];
  compare(comparison: Comparison, schemas: Pair<object[]>): void;
}

/**
 * Compares each pair of schemas once, from a work list. A recursive schema meets its own comparison again, which
 * counts as compatible until a difference breaks it; no depth of `$ref`s can overflow the stack.
 */
export class ComparisonGraph {
  private readonly ids = new Map<object, number>();
  private readonly known = new Map<string, Comparison>();
  private readonly choices: Choice[] = [];
  private readonly work: (() => void)[] = [];
  private size = 0;

  constructor(private readonly rules: SchemaRules) {}

  create(mode: Mode): Comparison {
    if (++this.size > MAX_COMPARISONS)
      throw new TooComplex(`its schemas combine in over ${MAX_COMPARISONS.toLocaleString("en-US")} ways`);
    return new Comparison(this, mode);
  }

  compareSchemas(given: Pair<readonly unknown[]>, mode: Mode): Comparison {
    const schemas = { old: this.rules.normalise(given.old), new: this.rules.normalise(given.new) };
    const key = `${mode.flow}${mode.subject}${+!mode.text}${+!mode.xml}${+!mode.exact}${+!mode.alwaysSent}${this.key(schemas.old)}/${this.key(schemas.new)}`;
    const known = this.known.get(key);
    if (known) return known;
    const comparison = this.create(mode);
    this.known.set(key, comparison);
    this.work.push(() => this.rules.compare(comparison, schemas));
    return comparison;
  }

  addChoice(choice: Choice): void {
    this.choices.push(choice);
    this.advance(choice);
  }

  markBroken(comparison: Comparison): void {
    if (comparison.broken) return;
    comparison.broken = true;
    this.work.push(() => {
      for (const whole of comparison.wholes) this.markBroken(whole);
      for (const choice of comparison.choices) if (choice.current === comparison) this.advance(choice);
    });
  }

  finish(): void {
    for (let step = this.work.pop(); step; step = this.work.pop()) step();
    for (const choice of this.choices) choice.settle(choice.current);
  }

  private advance(choice: Choice): void {
    do choice.current = choice.candidates.next().value;
    while (choice.current?.broken);
    if (choice.current) choice.current.choices.push(choice);
    else this.markBroken(choice.owner);
  }

  private key(schemas: object[]): string {
    const ids = schemas.map((schema) => this.ids.get(schema) ?? this.ids.set(schema, this.ids.size).size - 1);
    return ids.sort().join();
  }
}
