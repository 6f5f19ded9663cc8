import type { LanguageModel } from "ai";
import { UserError } from "../../core/errors.ts";
import { compatibleWindow, ollamaWindow } from "./local-window.ts";

export interface Endpoint {
  name: string;
  baseURL?: string;
  apiKey?: string;
}

export interface Provider {
  /** The first that is set is used. */
  keyVariables: string[];
  keyRequired: boolean;
  concurrency: number;
  defaultBaseUrl?(): string | undefined;
  contextWindow(endpoint: Endpoint): Promise<number>;
  model(endpoint: Endpoint): Promise<LanguageModel>;
}

async function compatibleModel({ name, baseURL = "", apiKey }: Endpoint): Promise<LanguageModel> {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ name: "compatible", baseURL, apiKey, includeUsage: true })(name);
}

function ollamaUrl(): string {
  const host = process.env.OLLAMA_HOST || "127.0.0.1";
  const url = new URL(host.includes("://") ? host : `http://${host}${/:\d+$/.test(host) ? "" : ":11434"}`);
  return `${url.href.replace(/\/$/, "")}/v1`;
}

// Hosted windows are the smallest among each vendor's current models; the `contextWindow` setting overrides them.
export const PROVIDERS: Record<string, Provider> = {
  anthropic: {
    keyVariables: ["ANTHROPIC_API_KEY"],
    keyRequired: true,
    concurrency: 8,
    contextWindow: async () => 200_000,
    model: async ({ name, ...settings }) => (await import("@ai-sdk/anthropic")).createAnthropic(settings)(name),
  },
  openai: {
    keyVariables: ["OPENAI_API_KEY"],
    keyRequired: true,
    concurrency: 8,
    contextWindow: async () => 128_000,
    model: async ({ name, ...settings }) => (await import("@ai-sdk/openai")).createOpenAI(settings)(name),
  },
  google: {
    keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
    keyRequired: true,
    concurrency: 8,
    contextWindow: async () => 1_000_000,
    model: async ({ name, ...settings }) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings)(name),
  },
  ollama: {
    keyVariables: ["OLLAMA_API_KEY"],
    keyRequired: false,
    concurrency: 1,
    defaultBaseUrl: ollamaUrl,
    contextWindow: ollamaWindow,
    model: compatibleModel,
  },
  "openai-compatible": {
    keyVariables: ["ONUS_API_KEY"],
    keyRequired: false,
    concurrency: 4,
    defaultBaseUrl() {
      throw new UserError(
        "openai-compatible/NAME needs the server's address. Add --base-url, such as http://127.0.0.1:8080/v1.",
      );
    },
    contextWindow: compatibleWindow,
    model: compatibleModel,
  },
};

export interface ApiModel {
  provider: Provider;
  endpoint: Endpoint;
  /** The variable that the key came from, or should come from. */
  keyVariable: string;
}

export function resolveApiModel(model: string, baseUrl?: string): ApiModel {
  const [, vendor = "", name] = /^([^/]+)\/(.+)$/.exec(model) ?? [];
  const provider = Object.hasOwn(PROVIDERS, vendor.toLowerCase()) ? PROVIDERS[vendor.toLowerCase()] : undefined;
  if (!provider || !name) {
    const forms = [...Object.keys(PROVIDERS).map((each) => `${each}/NAME`), "acp:COMMAND", "host"];
    throw new UserError(`Unknown model "${model}". Use one of: ${forms.join(", ")}.`);
  }
  if (baseUrl && !(URL.canParse(baseUrl) && /^https?:/i.test(baseUrl))) {
    throw new UserError(`The base URL "${baseUrl}" is not an http(s) address. Write it like http://127.0.0.1:8080/v1.`);
  }
  const keyVariable =
    provider.keyVariables.find((variable) => process.env[variable]) ?? (provider.keyVariables[0] as string);
  const apiKey = process.env[keyVariable]?.trim() || undefined;
  if (provider.keyRequired && !apiKey) throw new UserError(`${model} needs a key. Set ${keyVariable}.`);
  return { provider, keyVariable, endpoint: { name, apiKey, baseURL: baseUrl ?? provider.defaultBaseUrl?.() } };
}
