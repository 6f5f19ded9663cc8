import type { Input, Operation, Output } from "../../src/studio/operations.ts";
import { navigate, type Place, route } from "../ui/route.tsx";
import { createStore } from "../ui/store.ts";

const TOKEN_KEY = "onus.token";

export const connection = createStore<"online" | "offline" | "refused">("online");

/** The server answered, and said no. */
export class Refusal extends Error {}

/** Moves the link's token out of the address bar, so that a copied address does not carry it. */
export function adoptToken(): void {
  const { token, ...place } = route.get() as Place & { token?: string };
  if (!token) return;
  localStorage.setItem(TOKEN_KEY, token);
  navigate(place, { replace: true });
}

export async function request(name: string, input: unknown, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`/rpc/review_studio.${name}`, {
    method: "POST",
    headers: { authorization: `Bearer ${localStorage.getItem(TOKEN_KEY)}`, "content-type": "application/json" },
    body: JSON.stringify(input),
    signal,
  }).catch(() => {
    throw new Error("The Studio is not answering. Check that onus studio is running.");
  });
  connection.set(response.status === 401 ? "refused" : "online");
  if (!response.ok) throw new Refusal((await response.json()).message);
  return response;
}

export async function call<Name extends Operation>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Output<Name>> {
  return (await request(name, input, signal)).json();
}
