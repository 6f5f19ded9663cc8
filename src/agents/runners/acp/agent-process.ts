import { spawn } from "node:child_process";
import { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import * as acp from "@agentclientprotocol/sdk";
import { messageOf } from "../../../core/errors.ts";
import { shorten } from "../../../core/text.ts";
import { chooseCautiousMode } from "./cautious-mode.ts";
import { AGENT_VARIABLES } from "./quirks.ts";

const GRACE_MS = 1000;

/** A coding agent as a child process. It is offered no files and no terminal, and is refused whatever it asks for. */
export class AgentProcess {
  private readonly child;
  private readonly connection;
  private readonly exited: Promise<unknown>;
  private initialized?: Promise<acp.InitializeResponse>;
  private errorOutput = "";

  /** `folder` holds no code: in a reviewed tree the agent would load that tree's hooks, servers and instructions. */
  constructor(
    command: string,
    private readonly folder: string,
  ) {
    const env = { ...process.env, ...AGENT_VARIABLES, PWD: folder, INIT_CWD: undefined };
    // In a group of its own, since agents start further processes.
    this.child = spawn(command, { shell: true, cwd: folder, env, detached: true });
    this.exited = new Promise((resolve) => this.child.on("exit", resolve).on("error", resolve));
    this.child.stdin.on("error", () => {});
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.errorOutput = (this.errorOutput + text).slice(-2000);
    });
    const stream = acp.ndJsonStream(
      Writable.toWeb(this.child.stdin),
      Readable.toWeb(this.child.stdout) as ReadableStream<Uint8Array>,
    );
    this.connection = acp
      .client({ name: "onus" })
      .onRequest(acp.methods.client.session.requestPermission, ({ params }) => refusal(params))
      .connect(stream);
  }

  async startSession(): Promise<acp.ActiveSession> {
    const { agent } = this.connection;
    this.initialized ??= agent.request(acp.methods.agent.initialize, {
      protocolVersion: acp.PROTOCOL_VERSION,
      clientCapabilities: { fs: { readTextFile: false, writeTextFile: false }, terminal: false },
    });
    await this.initialized;
    const session = await agent.buildSession(this.folder).start();
    await chooseCautiousMode(agent, session.newSessionResponse);
    return session;
  }

  /** An agent keeps a session's history in memory until it is closed. */
  async endSession(session: acp.ActiveSession): Promise<void> {
    session.dispose();
    if ((await this.initialized)?.agentCapabilities?.sessionCapabilities?.close)
      await this.connection.agent.request(acp.methods.agent.session.close, { sessionId: session.sessionId });
  }

  /** Ends the process, and says why a request to it failed. */
  async explain(error: unknown): Promise<string> {
    const died = this.connection.signal.aborted;
    if (died) await Promise.race([this.exited, sleep(GRACE_MS, undefined, { ref: false })]);
    await this.stop();
    const lastWords = shorten(this.errorOutput.trim().split("\n").slice(-3).join(" "), 400);
    if (died)
      return `The agent stopped (exit ${this.child.exitCode ?? this.child.signalCode})${lastWords && `: ${lastWords}`}`;
    if (!(error instanceof acp.RequestError)) return messageOf(error);
    const details = error.data === undefined ? "" : ` ${JSON.stringify(error.data)}`;
    const remedy =
      error.code === acp.RequestError.authRequired().code ? ". Start the agent by itself once, and sign in" : "";
    return `The agent refused: ${shorten(error.message + details, 400)}${remedy}`;
  }

  async stop(): Promise<void> {
    this.connection.close();
    this.signal("SIGTERM");
    await Promise.race([this.exited, sleep(GRACE_MS, undefined, { ref: false })]);
    this.signal("SIGKILL");
  }

  private signal(name: NodeJS.Signals): void {
    try {
      if (this.child.pid) process.kill(-this.child.pid, name);
    } catch {
      // The group is gone already.
    }
  }
}

function refusal({ options }: acp.RequestPermissionRequest): acp.RequestPermissionResponse {
  // Never "reject always", which the agent may store in the user's settings.
  const once = options.find(({ kind }) => kind === "reject_once");
  return { outcome: once ? { outcome: "selected", optionId: once.optionId } : { outcome: "cancelled" } };
}
