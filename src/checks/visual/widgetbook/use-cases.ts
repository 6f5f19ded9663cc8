export interface UseCase {
  /** `Type/name`. */
  name: string;
  path: string;
  /** A top-level function. */
  builder: string;
}

const STRING = String.raw`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`;
const COMMENT_OR_STRING = new RegExp(String.raw`(${STRING})|//.*|/\*[^]*?(?:\*/|$)`, "g");
const ANNOTATION = /@(?:\w+\.)?UseCase\s*\(/g;

export function withoutComments(source: string): string {
  return source.replace(COMMENT_OR_STRING, (_, text: string | undefined) => text ?? " ");
}

/** The functions that a file marks with `@UseCase`, but for private ones, which no other file can call. */
export function useCasesIn(path: string, source: string): UseCase[] {
  return withoutComments(source)
    .split(ANNOTATION)
    .slice(1)
    .flatMap((rest) => {
      const end = closingParenthesis(rest);
      const settings = rest.slice(0, end);
      const builder = /(?<![@\w.$])([\w$]+)\s*\(/.exec(rest.slice(end))?.[1];
      if (!builder || builder.startsWith("_")) return [];
      const title = new RegExp(String.raw`\bname:\s*(${STRING})`)
        .exec(settings)?.[1]
        ?.slice(1, -1)
        .replace(/\\(.)/g, "$1");
      const type = /\btype:\s*([\w.]+)/.exec(settings)?.[1];
      return { name: [type, title ?? builder].filter(Boolean).join("/"), path, builder };
    });
}

function closingParenthesis(text: string): number {
  let depth = 1;
  for (const { 0: token, index } of text.matchAll(new RegExp(`${STRING}|[()]`, "g"))) {
    depth += Number(token === "(") - Number(token === ")");
    if (depth === 0) return index;
  }
  return text.length;
}

/** Widgetbook finds a use-case by its name in lower case, so a namesake takes its file's name too. */
export function withDistinctNames(useCases: UseCase[]): UseCase[] {
  const taken = new Set<string>();
  return useCases.map((useCase) => {
    const route = useCase.name.replaceAll(" ", "-").toLowerCase();
    if (taken.has(route)) return { ...useCase, name: `${useCase.name} (${useCase.path} ${useCase.builder})` };
    taken.add(route);
    return useCase;
  });
}
