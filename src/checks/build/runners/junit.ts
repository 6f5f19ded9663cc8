import { XMLParser } from "fast-xml-parser";
import type { TestResult } from "./runner.ts";

type Element = { [key: string]: unknown };

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  alwaysCreateTextNode: true,
  parseTagValue: false,
  processEntities: false,
  isArray: (_name, _path, _leaf, isAttribute) => !isAttribute,
});
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'", "#10": "\n" };

const children = (element: Element, name: string) => (element[name] ?? []) as Element[];
const text = (value: unknown = "") => String(value).replace(/&(#10|\w+);/g, (entity, name) => ENTITIES[name] ?? entity);

function testCases(element: Element): Element[] {
  const suites = [...children(element, "testsuites"), ...children(element, "testsuite")];
  return [...children(element, "testcase"), ...suites.flatMap(testCases)];
}

/** `scope` is the class name. `line` is as the report counts it. */
export function readJunit(xml: string): TestResult[] {
  return testCases(parser.parse(xml)).map((test) => {
    const [failure] = [...children(test, "failure"), ...children(test, "error")];
    return {
      scope: text(test["@classname"]),
      name: text(test["@name"]),
      path: text(test["@file"]) || undefined,
      line: test["@line"] ? Number(test["@line"]) : undefined,
      status: failure ? "failed" : test.skipped ? "skipped" : "passed",
      message: failure && `${text(failure["@message"])}\n${text(failure["#text"])}`,
    };
  });
}
