import type { Language } from "../language.ts";
import { scriptModules } from "./locate-module.ts";

const shared = {
  family: "javascript",
  manifests: /(^|\/)(package|[jt]sconfig[^/]*|[^/]*tsconfig|(tsconfig|typescript-config)\/[^/]*)\.json$/,
  modules: scriptModules,
  read: async (source: string, extension: string) => (await import("./read-script.ts")).readScript(source, extension),
};

export const javascript: Language = { ...shared, name: "JavaScript", extensions: [".js", ".jsx", ".mjs", ".cjs"] };
export const typescript: Language = { ...shared, name: "TypeScript", extensions: [".ts", ".tsx", ".mts", ".cts"] };
