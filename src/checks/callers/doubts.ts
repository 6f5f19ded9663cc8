import { posix } from "node:path";
import { type ChangedFile, numberedLines } from "../../core/change.ts";
import type { GraphEdge, GraphNode } from "../../graph/graph.ts";
import type { Sides } from "./sides.ts";
import { GO, JAVASCRIPT, mayBind, mentions, PYTHON, SCRIPT, withoutProse, word } from "./source-text.ts";
import { hasSubtypes, mayInherit, typeOf } from "./supertypes.ts";

// An edge that is gone from the graph proves nothing by itself: the name may now come from a dependency, or in a way
// that the graph does not follow. Each function here is one reason to say nothing.

/** A name that a file gave to others at the base. */
export interface Offer {
  symbol: GraphNode;
  provider: ChangedFile;
}

const WILDCARD = /^\s*(export \*|from \S+ import \*|(pub )?use .*\*;|import \. )/;
/** Lines that define names without spelling them, by the files in which they do. */
const DYNAMIC: [files: RegExp, line: RegExp][] = [
  [PYTHON, /^def __getattr__|\b(globals|vars)\(\)|sys\.modules\[/],
  [SCRIPT, /Object\.\w+\((module\.)?exports|exports\[|exports\s*=.*\.\.\./],
  [JAVASCRIPT, /module\.exports\s*=(?!\s*\{)|^\s*\.\.\.(require\(|[\w$]+,?\s*$)/],
  [/\.rs$/, /^[\w:]+!\s*[({]/],
  [/\.rb$/, /\bdefine_(singleton_)?method\b|\b(class|module|instance)_eval\b/],
  [/\.zig$/, /\busingnamespace\b/],
];
const GO_BUILT_IN = /^(any|append|cap|clear|close|comparable|copy|delete|error|len|make|max|min|new|print|println)$/;
const DEFAULT_EXPORT = /\bexport\s+default\b|\bas default\b|\bexport\s*=|\bmodule\.exports\s*=(?!\s*\{)/;
const RESOLUTION_SETTINGS =
  /(^|\/)(package\.json|[jt]sconfig[\w.-]*\.json|go\.(mod|work)|pyproject\.toml|setup\.(py|cfg)|requirements[\w-]*\.txt|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|composer\.json|Gemfile|pubspec\.yaml|\.gitmodules|\.gitignore)$/;

function addedLines(file: ChangedFile): { line: number; text: string }[] {
  return file.hunks.flatMap(numberedLines).flatMap(({ sign, text, new: line }) => (sign === "+" ? { line, text } : []));
}

function opensUnknownNames({ head }: Sides, path: string, line: number, text: string): boolean {
  const isDynamic = DYNAMIC.some(([files, pattern]) => files.test(path) && pattern.test(text));
  return isDynamic || (WILDCARD.test(text) && head.edgesAt(path, line).length === 0);
}

/** A call or a private import of the name's new home offers it to nobody. */
function onlyConsumes({ head }: Sides, path: string, line: number, text: string, name: string): boolean {
  const passesOn = PYTHON.test(path) || /\b(exports?|pub)\b/.test(text);
  return head
    .edgesAt(path, line)
    .some(
      ({ kind, target }) =>
        head.graph.node(target)?.name === name && (kind === "call" || (kind === "import" && !passesOn)),
    );
}

function definesAt({ head }: Sides, path: string, line: number, name: string): boolean {
  return head.graph.named(name).some((node) => node.path === path && node.line <= line && line <= node.endLine);
}

async function providerMayStillOffer(sides: Sides, { symbol, provider }: Offer): Promise<boolean> {
  const { name } = symbol;
  const oldPath = provider.oldPath ?? provider.path;
  const [before, after] = await Promise.all([sides.base.lines(oldPath), sides.head.lines(provider.path)]);
  const wasDefault = before.some((text) => DEFAULT_EXPORT.test(text) && mentions(text, name));
  if (wasDefault && after.some((text) => DEFAULT_EXPORT.test(text))) return true;
  const oldUses = sides.base.graph.edgesTo(symbol.id).filter(({ path }) => path === oldPath);
  const leftovers = new Set(oldUses.map(({ line }) => sides.headLine(oldPath, line)));
  const kept = new Set(before.map((_, index) => sides.headLine(oldPath, index + 1)));
  // An untouched line can bind the name only by importing or assigning it.
  const binds = new RegExp(`\\b(import|exports?|use)\\b|${word(name)}\\s*(,\\s*$|=[^=])`);
  return withoutProse(provider.path, after).some((text, index) => {
    const line = index + 1;
    if (opensUnknownNames(sides, provider.path, line, text)) return true;
    if (!mayBind(text, name) || leftovers.has(line) || (kept.has(line) && !binds.test(text))) return false;
    return !definesAt(sides, provider.path, line, name) && !onlyConsumes(sides, provider.path, line, text, name);
  });
}

/** A changed file on the way from a user to the provider now says something of the name that the graph cannot place. */
export function mayOfferInstead(sides: Sides, file: ChangedFile, name: string): boolean {
  if (file.kind === "docs" || file.kind === "binary") return false;
  return (
    Boolean(file.withheld) ||
    addedLines(file).some(
      ({ line, text }) =>
        opensUnknownNames(sides, file.path, line, text) ||
        (mayBind(text, name) &&
          !definesAt(sides, file.path, line, name) &&
          !onlyConsumes(sides, file.path, line, text, name)),
    )
  );
}

/** The file may be built, installed or found under another extension from now on. */
async function mayBeSuppliedOtherwise({ files, head }: Sides, oldPath: string): Promise<boolean> {
  if (files.some(({ path }) => RESOLUTION_SETTINGS.test(path))) return true;
  const stem = oldPath.replace(/\.[^/]*$/, "");
  return [...(await head.tree.entries()).keys()].some((path) => path === oldPath || path.startsWith(`${stem}.`));
}

async function methodMayRemain(sides: Sides, method: GraphNode): Promise<boolean> {
  const type = typeOf(sides.head, { ...method, path: sides.headPath(method.path) });
  if (!type || (await mayInherit(sides.head, type))) return true;
  if (hasSubtypes(sides.head, type)) return true;
  // Where a use of the type was edited, the receiver may be of another type now.
  return sides.base.graph
    .edgesTo(type.id)
    .some(({ path, line, source }) => !sides.headLine(path, line) && source !== method.id);
}

/** Doubts that hold for every use. */
export async function mayStillBeOffered(sides: Sides, offer: Offer): Promise<boolean> {
  const { symbol, provider } = offer;
  const oldPath = provider.oldPath ?? provider.path;
  if (provider.status !== "modified" && (await mayBeSuppliedOtherwise(sides, oldPath))) return true;
  if (symbol.kind === "file") return false;
  if (symbol.kind === "method" && (await methodMayRemain(sides, symbol))) return true;
  const folder = posix.dirname(oldPath);
  const sameName = sides.head.graph
    .named(symbol.name)
    .filter((node) => node.kind !== "method" && symbol.kind !== "method");
  // Go's build tags choose between twins in one package.
  if (GO.test(oldPath) && sameName.some(({ path }) => posix.dirname(path) === folder)) return true;
  const onTheWay = [...sides.around(oldPath)].filter((file) => file !== provider && file.kind !== "test");
  return onTheWay.some((file) => mayOfferInstead(sides, file, symbol.name)) || providerMayStillOffer(sides, offer);
}

/** A name that is neither imported nor qualified may fall to the language's own, or to a wildcard import. */
export function mayFallBack(symbol: GraphNode, uses: GraphEdge[], texts: string[]): boolean {
  if (GO.test(symbol.path)) return GO_BUILT_IN.test(symbol.name);
  if (uses.some(({ kind }) => kind === "import")) return false;
  // An extension looks qualified, and the standard library has many.
  if (/\.(kts?|swift|dart)$/.test(symbol.path)) return true;
  return !texts.some((text) => new RegExp(`(\\.|::|->)${word(symbol.name)}`).test(text));
}

/** The user's imports were rewritten, so its untouched lines may mean something else now. */
export function mayBeRerouted(sides: Sides, basePath: string, symbol: GraphNode): boolean {
  const imports = sides.base.edgesIn(basePath).filter(({ kind }) => kind === "import");
  const imported = imports.flatMap(({ target }) => sides.changed(target) ?? []);
  if (imported.some((file) => file.path !== sides.headPath(symbol.path) && mayOfferInstead(sides, file, symbol.name)))
    return true;
  const user = sides.changed(basePath);
  if (!user) return false;
  const stillImported = new Set(sides.head.edgesIn(user.path).map(({ target }) => target));
  const rewritten = imports.filter(({ line }) => !sides.headLine(basePath, line));
  const naming = addedLines(user).filter(({ text }) => mentions(text, symbol.name));
  const fromSameFile = ({ line }: { line: number }) =>
    sides.head.edgesAt(user.path, line).some(({ target }) => target === symbol.path);
  const isCall = ({ text }: { text: string }) => new RegExp(`${word(symbol.name)}\\(`).test(text);
  return (
    naming.some((line) => !fromSameFile(line) && !isCall(line)) ||
    rewritten.some(({ target }) =>
      target === symbol.id && symbol.kind !== "file"
        ? !naming.some(fromSameFile)
        : sides.base.graph.node(target)?.kind === "file" && !stillImported.has(sides.headPath(target)),
    )
  );
}
