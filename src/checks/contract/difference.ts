import type { Side } from "../../core/change.ts";
import type { ContractChange } from "../../core/contract.ts";
import { shorten } from "../../core/text.ts";
import type { Spot } from "./spec/places.ts";

export interface Pair<T> {
  old: T;
  new: T;
}

/** Who writes the message. In a webhook or a callback the server sends the request, so that counts as a response. */
export type Flow = "request" | "response";

/** What a difference does to the set of valid messages. `shifts` both narrows and widens it. */
export type Effect = "narrows" | "widens" | "shifts" | "harmless" | "informs";

export interface SidedSpot extends Spot {
  side: Side;
}

/** Worded with no regard to direction, so that a schema used in both directions gives one change. */
export interface Difference {
  rule: string;
  effect: Effect;
  text: string;
  /** What identifies the change beyond its text, such as a list that the text cuts short. */
  facts?: unknown;
  at: SidedSpot;
}

/** The one rule: a request may only accept more, and a response may only promise more. */
export function severityOf(effect: Effect, flow: Flow): ContractChange["severity"] {
  if (effect === "informs") return "informational";
  return effect === "shifts" || effect === (flow === "request" ? "narrows" : "widens") ? "breaking" : "non-breaking";
}

export function effectOf(narrows: boolean, widens: boolean): Effect {
  if (narrows) return widens ? "shifts" : "narrows";
  return widens ? "widens" : "harmless";
}

export function inOld(node: object, key?: string): SidedSpot {
  return { side: "old", node, key };
}

export function inNew(node: object, key?: string): SidedSpot {
  return { side: "new", node, key };
}

export function mapPair<T, U>(pair: Pair<T>, map: (value: T) => U): Pair<U> {
  return { old: map(pair.old), new: map(pair.new) };
}

/** Each key of either map, with its value on each side. */
export function* zipMaps<K, V>(maps: Pair<ReadonlyMap<K, V>>): Generator<[K, V | undefined, V | undefined]> {
  for (const [key, value] of maps.old) yield [key, value, maps.new.get(key)];
  for (const [key, value] of maps.new) if (!maps.old.has(key)) yield [key, undefined, value];
}

export function missingFrom<T>(items: Iterable<T>, other: { has(item: T): boolean }): T[] {
  return [...items].filter((item) => !other.has(item));
}

export function listed(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).map((item) => shorten(item, 80));
  return items.length > most ? `${shown.join(", ")} and ${items.length - most} more` : shown.join(", ");
}

/** The rule and the words for a value that was set, unset or replaced. */
export function valueChange(
  keyword: string,
  before: unknown,
  after: unknown,
): Pick<Difference, "rule" | "text" | "facts"> {
  const rule = keyword.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const [from, to] = [before, after].map((value) => shorten(String(value), 80));
  const facts = [before, after];
  if (before === undefined) return { rule: `${rule}-added`, text: `${keyword} ${to} was added`, facts };
  if (after === undefined) return { rule: `${rule}-removed`, text: `${keyword} ${from} was removed`, facts };
  return { rule: `${rule}-changed`, text: `${keyword} changed from ${from} to ${to}`, facts };
}
