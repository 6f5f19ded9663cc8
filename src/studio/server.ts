import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { messageOf, UserError } from "../core/errors.ts";
import { openStudioDatabase, studioSecret } from "../store/studio.ts";
import { tokenFor } from "./access.ts";
import { createApp } from "./app.ts";
import { Repositories } from "./repositories.ts";
import type { Studio } from "./studio.ts";
import { Watches } from "./watches.ts";

const LOOPBACK = "127.0.0.1";
export const DEFAULT_PORT = 4687;

interface StudioOptions extends Pick<Studio, "defaults" | "signal"> {
  /** Absent: the default port, or any free one when that is taken. */
  port?: number;
  newToken?: boolean;
}

/** Serves until `signal` aborts. `stopped` settles once the runs that it started have ended. */
export async function startStudio(cwd: string, { port: wanted, newToken, defaults, signal }: StudioOptions) {
  const db = openStudioDatabase();
  const repositories = await Repositories.open(db, cwd);
  const indexing: Studio["indexing"] = new Map();
  const watches = new Watches(() => JSON.stringify([repositories.version(), [...indexing]]));
  const studio: Studio = { repositories, watches, defaults, signal, indexing, runs: new Set() };

  const server = await listen(wanted ?? DEFAULT_PORT).catch((error: unknown) => {
    if (wanted === undefined) return listen(0);
    throw new UserError(`Cannot listen on port ${wanted}: ${messageOf(error)}. Name another, or pass --port 0.`);
  });
  const { port } = server.address() as AddressInfo;
  const token = tokenFor(studioSecret(db, { renew: newToken }), port);
  // Reviews share this process, and their clients need the platform's own Request and Response.
  server.on("request", getRequestListener(createApp(studio, port, token).fetch, { overrideGlobalObjects: false }));

  const stop = async () => {
    if (!signal.aborted) await once(signal, "abort");
    server.close().closeAllConnections();
    await Promise.allSettled(studio.runs);
  };
  return { url: `http://${LOOPBACK}:${port}/?token=${token}`, token, stopped: stop() };
}

async function listen(port: number): Promise<Server> {
  const server = createServer().listen(port, LOOPBACK);
  await once(server, "listening");
  return server;
}
