#!/usr/bin/env node
const { copyFileSync, readFileSync, writeFileSync } = require("node:fs");
const { dirname, join } = require("node:path");

const [command, ...words] = process.argv.slice(2);
if (command === "pub") process.exit(0);
if (command !== "test" || !words.includes("--update-goldens")) throw new Error("unexpected arguments");

const PACKAGES = { book: "lib", shop: "../lib" };
const read = (path) => readFileSync(path, "utf8");

function importsOf(path) {
  return [...read(path).matchAll(/^import ["'](?!dart:)(?:package:(\w+)\/)?(.+?)["'](?: as (\w+))?;/gm)]
    .filter(([, name]) => !name || PACKAGES[name])
    .map(([, name, file, prefix]) => ({ prefix, path: join(PACKAGES[name] ?? dirname(path), file) }));
}
const withImports = (path) => [read(path), ...importsOf(path).map((each) => withImports(each.path))].join("\n");

const test = words.at(-1);
const everything = withImports(test);
if (everything.includes("// does not compile")) {
  console.log("lib/button.dart:1:1: Error: Expected a declaration.");
  process.exit(1);
}
if (everything.includes("// exits early")) process.exit(0);

const listing = importsOf(importsOf(test)[0].path).find(({ path }) => path.endsWith(".directories.g.dart")).path;
const renders = [...read(listing).matchAll(/name: (".*"), builder: (\w+)\./g)].map(([, literal, prefix], index) => {
  const name = JSON.parse(literal.replaceAll("\\$", "$"));
  const source = withImports(importsOf(listing).find((each) => each.prefix === prefix).path);
  const colour = [...source.matchAll(/Colors\.(\w+)/g)].at(-1)[1];
  if (!source.includes("// paints nothing"))
    copyFileSync(join(__dirname, `${colour}.png`), join(dirname(test), `${index}.png`));
  return { key: name.toLowerCase(), name, error: null };
});
writeFileSync(/File\("(.+?)"\)/.exec(read(test))[1], JSON.stringify(renders));
