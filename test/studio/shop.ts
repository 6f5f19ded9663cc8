import { makeRepository } from "../support/repository.ts";

const spec = (paths: string[]) =>
  `openapi: 3.0.3\ninfo: { title: Shop, version: "1" }\npaths:\n${paths.map((path) => `  ${path}:\n    get:\n      responses:\n        "200": { description: ok }\n`).join("")}`;

const lock = (version: string) =>
  JSON.stringify(
    { lockfileVersion: 3, packages: { "": { dependencies: { pad: "*" } }, "node_modules/pad": { version } } },
    null,
    2,
  );

const rates = Array.from({ length: 40 }, (_, index) => `export const RATE_${index} = ${index};\n`).join("");

export const FAULT = "return price + discount;";
export const SECOND_FAULT = "return items.map(total);";

export const BASE = {
  "src/price.js": `${rates}export function total(price, discount) {\n  return price - discount;\n}\n`,
  "src/cart.js":
    'import { total } from "./price.js";\nexport function cart(items) {\n  return items.map((item) => total(item, 0));\n}\n',
  "src/checkout.js": 'import { cart } from "./cart.js";\nexport function checkout(items) {\n  return cart(items);\n}\n',
  "openapi.yaml": spec(["/cart", "/orders"]),
  "package-lock.json": lock("1.0.0"),
};

/** Two faults, a removed endpoint and a major upgrade. */
export const CHANGE = {
  "src/price.js": BASE["src/price.js"].replace("return price - discount;", FAULT),
  "src/cart.js": BASE["src/cart.js"].replace(/return items.*/, SECOND_FAULT),
  "openapi.yaml": spec(["/cart"]),
  "package-lock.json": lock("2.0.0"),
};

export function makeShop() {
  return makeRepository(BASE).write(CHANGE);
}
