// Usage: npx tsx bench/graph-accuracy.ts [--show N] CHECKOUT[:TSCONFIG]…
// Resolved cross-file call edges against the TypeScript compiler's, on a clean checkout.
import { basename, dirname, join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import ts from "typescript";
import { groupBy } from "../src/core/collections.ts";
import { openRepository } from "../src/git/repository.ts";
import { buildGraph } from "../src/graph/build-graph.ts";
import type { CodeGraph } from "../src/graph/graph.ts";

/** A call, by its file, the line of the callee's name, and that of the definition that it reaches. */
interface Call {
  from: string;
  /** One for each declaration: overloads, the members of a union. */
  to: { path: string; line: number; name: string }[];
}

const lineOf = (node: ts.Node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;

function calleeName(node: ts.Node): ts.Node | undefined {
  let callee: ts.Node | undefined;
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) callee = node.expression;
  else if (ts.isTaggedTemplateExpression(node)) callee = node.tag;
  else if (ts.isJsxOpeningLikeElement(node) && !/^[a-z][\w-]*$/.test(node.tagName.getText())) callee = node.tagName;
  while (callee && (ts.isNonNullExpression(callee) || ts.isParenthesizedExpression(callee))) callee = callee.expression;
  if (callee && ts.isPropertyAccessExpression(callee)) return callee.name;
  return callee && (ts.isIdentifier(callee) || callee.kind === ts.SyntaxKind.SuperKeyword) ? callee : undefined;
}

/** Goes through imports, `const { f } = module` and `{ f }`, which only pass a definition on. */
function declarationsOf(checker: ts.TypeChecker, found: ts.Symbol | undefined, hops = 0): ts.Declaration[] {
  const symbol = found && found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
  return (symbol?.declarations ?? []).flatMap((declaration) => {
    let next: ts.Symbol | undefined;
    if (ts.isShorthandPropertyAssignment(declaration)) next = checker.getShorthandAssignmentValueSymbol(declaration);
    else if (ts.isBindingElement(declaration) && ts.isObjectBindingPattern(declaration.parent))
      next = checker
        .getTypeAtLocation(declaration.parent)
        .getProperty((declaration.propertyName ?? declaration.name).getText());
    return next && hops < 5 ? [declaration, ...declarationsOf(checker, next, hops + 1)] : declaration;
  });
}

function compilerCalls(root: string, config: string, graph: CodeGraph): { files: string[]; calls: Call[] } {
  const { options } = ts.parseJsonConfigFileContent(
    ts.readConfigFile(config, ts.sys.readFile).config,
    ts.sys,
    dirname(config),
  );
  const files = graph
    .paths()
    .filter((path) => /\.tsx?$/.test(path) && join(root, path).startsWith(`${dirname(config)}/`));
  const program = ts.createProgram(
    files.map((path) => join(root, path)),
    { ...options, noEmit: true, composite: false },
  );
  const checker = program.getTypeChecker();
  const calls: Call[] = [];
  for (const path of files) {
    const visit = (node: ts.Node) => {
      const name = calleeName(node);
      const to = declarationsOf(checker, name && checker.getSymbolAtLocation(name))
        .map((declaration) => ({
          path: relative(root, declaration.getSourceFile().fileName),
          line: lineOf(ts.getNameOfDeclaration(declaration) ?? declaration),
          name: ts.getNameOfDeclaration(declaration)?.getText() ?? "default",
        }))
        .filter((target) => target.path !== path && graph.covers(target.path));
      if (name && to.length > 0) calls.push({ from: `${path}:${lineOf(name)}`, to });
      ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(join(root, path)) as ts.SourceFile);
  }
  return { files, calls };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { show: { type: "string", default: "0" } },
});
for (const argument of positionals) {
  const [folder = "", config = "tsconfig.json"] = argument.split(":");
  const repo = await openRepository(folder);
  const graph = await buildGraph(repo, "HEAD");
  const { files, calls } = compilerCalls(repo.root, resolve(repo.root, config), graph);
  const unmatched = groupBy(calls, ({ from }) => from);

  const ours = [...new Set(files.flatMap((path) => graph.nodesIn(path).map(({ id }) => id)))]
    .flatMap((id) => graph.edgesFrom(id))
    .filter(
      ({ kind, certainty, path, target }) =>
        kind === "call" && certainty === "resolved" && graph.node(target)?.path !== path,
    );
  const wrong = ours.filter(({ path, line, target }) => {
    const nodes = graph.nodesIn(graph.node(target)?.path ?? "").filter(({ id }) => id === target);
    const candidates = unmatched.get(`${path}:${line}`) ?? [];
    const index = candidates.findIndex(({ to }) =>
      to.some((at) =>
        nodes.some(
          (node) => node.path === at.path && node.name === at.name && node.line <= at.line && at.line <= node.endLine,
        ),
      ),
    );
    return index < 0 || !candidates.splice(index, 1);
  });

  const right = ours.length - wrong.length;
  const percent = (whole: number) => `${((100 * right) / whole).toFixed(1)}% (${right} of ${whole})`;
  console.log(
    `${basename(repo.root)} ${config}, ${files.length} files: precision ${percent(ours.length)}, recall ${percent(calls.length)}`,
  );
  const commonest = (label: string, items: [key: string, example: string][]) => {
    const groups = [...groupBy(items, ([key]) => key)].sort(([, a], [, b]) => b.length - a.length);
    for (const [key, group] of groups.slice(0, Number(values.show)))
      console.log(`  ${label} ${group.length} × ${key}, as at ${group[0]?.[1]}`);
  };
  commonest(
    "wrong",
    wrong.map(({ target, path, line }) => [target, `${path}:${line}`]),
  );
  commonest(
    "missed",
    [...unmatched.values()].flat().map(({ from, to: [at] }) => [`${at?.path}#${at?.name}`, from]),
  );
}
