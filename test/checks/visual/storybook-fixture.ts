import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { lacks } from "../../support/programs.ts";
import { makeRepository } from "../../support/repository.ts";

const PROJECT = fileURLToPath(new URL("storybook-project", import.meta.url));

export function lacksStorybook() {
  if (existsSync(join(PROJECT, "node_modules/storybook"))) return lacks("chromium");
  const remedy = "Storybook (npm ci --prefix test/checks/visual/storybook-project)";
  if (process.env.CI) throw new Error(`CI must install: ${remedy}`);
  console.warn(`Skipping the tests that need: ${remedy}`);
  return true;
}

const button = (colour) => `export const button = (text) =>
  \`<button style="background:${colour};color:white;border:0;padding:12px 24px">\${text}</button>\`;\n`;

const stories = (title, imports, renders) =>
  `${imports}\nexport default { title: "${title}" };\n${Object.entries(renders)
    .map(([name, story]) => `export const ${name} = ${story};`)
    .join("\n")}\n`;

const BUTTON = 'import { button } from "./button.js";';

// All that makes a screenshot flaky: an animation, a transition, a caret, the time, chance and stored state.
const RESTLESS = `import "./button.js";
const restless = {
  render: () => {
    localStorage.visits = Number(localStorage.visits ?? 0) + 1;
    return \`<style>@keyframes spin { to { rotate: 1turn } } input { transition: width 5s; width: 50px } input:focus { width: 300px }</style>
      <p style="animation: spin 1s infinite linear; width: 90px">Loading</p>
      <p>\${new Date().toISOString()} \${Math.random()} \${localStorage.visits}</p><input>\`;
  },
  play: ({ canvasElement }) => canvasElement.querySelector("input").focus(),
};`;

const BASE = {
  ".gitignore": "node_modules\n",
  ".storybook/main.js": 'export default { framework: "@storybook/html-vite", stories: ["../src/*.stories.js"] };\n',
  "src/button.js": button("#2060c0"),
  "src/card.js": `${BUTTON}\nexport const card = () => \`<section>Cart \${button("Pay")}</section>\`;\n`,
  "src/card.stories.js": stories("Card", 'import { card } from "./card.js";', { Plain: "{ render: card }" }),
  "src/button.stories.js": stories("Button", BUTTON, {
    Old: '{ render: () => button("Old") }',
    Breaks: '{ render: () => button("Fine") }',
  }),
  "src/badge.stories.js": stories("Badge", "", { Plain: '{ render: () => "<b>New</b>" }' }),
  "src/restless.stories.js": stories(
    "Restless",
    RESTLESS,
    Object.fromEntries(Array.from({ length: 10 }, (_, copy) => [`Copy${copy}`, "{ ...restless }"])),
  ),
};

/** The colour moves by one step in 255. */
export const HEAD = {
  "src/button.js": button("#2060c1"),
  "src/button.stories.js": stories("Button", BUTTON, {
    New: '{ render: () => button("New") }',
    Breaks: '{ render: () => { throw new Error("no price"); } }',
  }),
};

/** A repository with Storybook installed, as in a user's checkout. */
export function storybookRepository() {
  const manifests = ["package.json", "package-lock.json"].map((name) => [name, readFileSync(join(PROJECT, name))]);
  const repository = makeRepository({ ...BASE, ...Object.fromEntries(manifests) });
  symlinkSync(join(PROJECT, "node_modules"), join(repository.root, "node_modules"));
  return repository;
}
