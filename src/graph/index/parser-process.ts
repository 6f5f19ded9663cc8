import { type ChildProcess, fork } from "node:child_process";
import { packagePath } from "../../system/paths.ts";
import { PARSER_PROGRAM, type Parsed } from "./fact-store.ts";

export interface ParseJob {
  extension: string;
  bytes: Uint8Array;
}

export type ParseAnswer = Parsed | { failed: string };

const CLOSED = { failed: "stopped" };
const FILE_TIMEOUT_MS = 30_000;
// Syntax trees die young; left alone, V8 would grow each process by 50 MB to hold them.
const FLAGS = ["--max-semi-space-size=4"];

const SPARE_MS = 2000;

/** A process, not a thread: a native parser that overflows its stack takes all threads with it. */
export class ParserProcess {
  private child?: ChildProcess;
  private closed = false;
  private timer?: NodeJS.Timeout;
  private readonly waiting: { job: ParseJob; answer(answer: ParseAnswer): void }[] = [];

  private static spare?: ParserProcess;

  private constructor(private readonly flag?: string) {
    this.start();
  }

  /** `flag` is one for V8. */
  static take(flag?: string): ParserProcess {
    const { spare } = ParserProcess;
    if (!spare?.child || spare.flag !== flag) return new ParserProcess(flag);
    ParserProcess.spare = undefined;
    clearTimeout(spare.timer);
    spare.child.ref();
    spare.child.channel?.ref();
    return spare;
  }

  /** A base is indexed right after its head, and a second process would cost more than its few files. */
  keepAsSpare(): void {
    ParserProcess.spare?.close();
    ParserProcess.spare = this;
    this.child?.unref();
    this.child?.channel?.unref();
    this.timer = setTimeout(() => this.close(), SPARE_MS).unref();
  }

  /** Never rejects: a file that fails the parser is answered with `failed`, and the rest go to a new process. */
  parse(job: ParseJob): Promise<ParseAnswer> {
    return new Promise((answer) => {
      if (this.closed) return answer(CLOSED);
      this.waiting.push({ job, answer });
      if (!this.child) return this.start();
      this.child.send(job, () => {});
      if (this.waiting.length === 1) this.watch();
    });
  }

  /** Answers all that waits, and starts nothing more. */
  close(): void {
    this.closed = true;
    this.stop();
    for (const { answer } of this.waiting.splice(0)) answer(CLOSED);
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.child?.kill("SIGKILL");
    this.child = undefined;
  }

  private start(): void {
    const child = fork(packagePath(PARSER_PROGRAM), {
      execArgv: this.flag ? [...FLAGS, this.flag] : FLAGS,
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.child = child;
    const settle = (answer: ParseAnswer) => child === this.child && this.settle(answer);
    child.on("message", settle);
    child.on("error", (error) => settle({ failed: error.message }));
    child.on("close", (code, signal) => settle({ failed: signal ?? `exit ${code}` }));
    for (const { job } of this.waiting) child.send(job, () => {});
    this.watch();
  }

  private settle(answer: ParseAnswer): void {
    this.waiting.shift()?.answer(answer);
    if ("failed" in answer) {
      this.stop();
      if (this.waiting.length > 0) this.start();
    } else this.watch();
  }

  private watch(): void {
    clearTimeout(this.timer);
    if (this.waiting.length === 0) return;
    this.timer = setTimeout(() => this.settle({ failed: `no answer in ${FILE_TIMEOUT_MS / 1000} s` }), FILE_TIMEOUT_MS);
  }
}
