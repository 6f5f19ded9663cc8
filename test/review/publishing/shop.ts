import { makeRepository } from "../../support/repository.ts";

/** A repository whose uncommitted change makes `checkout` call `tax`. */
export function shop(files = {}) {
  return makeRepository({ "cart.js": "export function checkout(total) {\n  return total;\n}\n", ...files }).write({
    "cart.js": 'import { tax } from "./tax.js";\nexport function checkout(total) {\n  return total + tax(total);\n}\n',
    "tax.js": "export function tax(amount) {\n  return amount * 0.2;\n}\n",
  });
}

/** The code bears out its first message, and not its second. */
export const CHECKOUT_FLOW = {
  kind: "sequence",
  title: "Checkout",
  participants: [{ name: "checkout" }, { name: "tax" }],
  messages: [
    { from: "checkout", to: "tax", label: "tax(total)" },
    { from: "tax", to: "checkout", label: "checkout()" },
  ],
};
