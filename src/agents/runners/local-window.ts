import { z } from "zod";
import type { Endpoint } from "./providers.ts";

/** Ollama's smallest default. It cuts a longer prompt without a word, so a guess must be low. */
const OLLAMA_DEFAULT_WINDOW = 4096;
const UNKNOWN_WINDOW = 32_768;
const LOAD_TIME_LIMIT_MS = 300_000;
const QUERY_TIME_LIMIT_MS = 5_000;

const tokens = z.int().positive().nullish();
const OllamaLoaded = z.object({ models: z.array(z.object({ name: z.string(), context_length: tokens })) });
const LlamaCppProps = z.object({ default_generation_settings: z.object({ n_ctx: tokens }) });
// vLLM says `max_model_len`, OpenRouter `context_length`.
const ModelList = z.object({
  data: z.array(z.object({ id: z.string(), max_model_len: tokens, context_length: tokens })),
});

async function query<T>(
  { baseURL = "", apiKey }: Endpoint,
  path: string,
  schema: z.ZodType<T>,
  body?: object,
): Promise<T | undefined> {
  try {
    const response = await fetch(new URL(path, baseURL.replace(/\/?$/, "/")), {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
      signal: AbortSignal.timeout(body ? LOAD_TIME_LIMIT_MS : QUERY_TIME_LIMIT_MS),
    });
    return schema.parse(await response.json());
  } catch {
    // Each kind of server answers only its own route; a dead one is reported by the first task.
    return undefined;
  }
}

/** The window is fixed when the model loads, which an empty request makes it do. */
export async function ollamaWindow(endpoint: Endpoint): Promise<number> {
  await query(endpoint, "../api/generate", z.unknown(), { model: endpoint.name, stream: false });
  const loaded = await query(endpoint, "../api/ps", OllamaLoaded);
  const model = loaded?.models.find(({ name }) => name === endpoint.name || name === `${endpoint.name}:latest`);
  return model?.context_length ?? OLLAMA_DEFAULT_WINDOW;
}

export async function compatibleWindow(endpoint: Endpoint): Promise<number> {
  const listed = (await query(endpoint, "models", ModelList))?.data.find(({ id }) => id === endpoint.name);
  return (
    listed?.max_model_len ??
    listed?.context_length ??
    (await query(endpoint, "../props", LlamaCppProps))?.default_generation_settings.n_ctx ??
    UNKNOWN_WINDOW
  );
}
