import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import { LANGUAGES } from "../src/graph/languages/languages.ts";

/** tree-sitter-wasm has a hundred grammars. The package ships the few that it reads, at a tenth of their size. */
export function copyGrammars(): void {
  mkdirSync("dist/grammars", { recursive: true });
  for (const name of new Set(LANGUAGES.flatMap(({ grammar }) => grammar?.wasm ?? []))) {
    const source = `node_modules/tree-sitter-wasm/out/${name}/tree-sitter-${name}.wasm`;
    const copy = `dist/grammars/${name}.wasm.br`;
    if (existsSync(copy) && statSync(copy).mtimeMs >= statSync(source).mtimeMs) continue;
    const params = { [constants.BROTLI_PARAM_QUALITY]: 5 };
    writeFileSync(`${copy}.part`, brotliCompressSync(readFileSync(source), { params }));
    renameSync(`${copy}.part`, copy);
  }
}
