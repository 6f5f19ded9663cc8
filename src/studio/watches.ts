const POLL_MS = 100;
/** Reading takes at most about a fifth of the process's time, however often the databases change. */
const REST_FACTOR = 4;
/** A client that has stopped reading loses its oldest values, never the newest. */
const LONGEST_QUEUE = 64;

type Update = { value: unknown } | { error: unknown };

/** One value that is watched. It is read once for all who watch it. */
class Topic {
  readonly listeners = new Set<(update: Update) => void>();
  latest?: Update;
  private json?: string;
  private reading = false;
  private stale = false;

  constructor(private readonly read: () => Promise<unknown>) {}

  async refresh(): Promise<void> {
    this.stale = true;
    if (this.reading) return;
    this.reading = true;
    while (this.stale) {
      this.stale = false;
      const update = await this.read().then(
        (value) => ({ value }),
        (error: unknown) => ({ error }),
      );
      const json = JSON.stringify(update);
      if (json === this.json) continue;
      this.json = json;
      this.latest = update;
      for (const listener of this.listeners) listener(update);
    }
    this.reading = false;
  }
}

/** Follows the databases, so that what another process writes is seen too. Costs nothing while nobody watches. */
export class Watches {
  private readonly topics = new Map<string, Topic>();
  private timer?: NodeJS.Timeout;
  private seen?: string;

  /** `version` differs whenever any watched value may have changed. */
  constructor(private readonly version: () => string) {}

  /** The present value, then each change, until `signal` aborts. Rejects if the present value cannot be read. */
  async open(key: string, read: () => Promise<unknown>, signal: AbortSignal): Promise<AsyncGenerator<unknown>> {
    this.poll();
    const topic = this.topics.get(key) ?? new Topic(read);
    const queue = topic.latest ? [topic.latest] : [];
    let wake = () => {};
    const listener = (update: Update) => {
      if (queue.push(update) > LONGEST_QUEUE) queue.shift();
      wake();
    };
    const close = () => {
      if (topic.listeners.delete(listener) && topic.listeners.size === 0) this.topics.delete(key);
      wake();
    };
    const next = async () => {
      while (queue.length === 0 && !signal.aborted) await new Promise<void>((resolve) => (wake = resolve));
      const update = signal.aborted ? undefined : queue.shift();
      if (update && "value" in update) return update;
      close();
      if (update) throw update.error;
      return undefined;
    };

    topic.listeners.add(listener);
    signal.addEventListener("abort", close, { once: true });
    if (!this.topics.has(key)) {
      this.topics.set(key, topic);
      void topic.refresh();
    }
    if (!this.timer) this.schedule(POLL_MS);

    const first = await next();
    return (async function* () {
      for (let update = first; update; update = await next()) yield update.value;
    })();
  }

  /** Reads every watched value again if anything was written. */
  poll(): void {
    const version = this.version();
    if (version === this.seen) return;
    this.seen = version;
    for (const topic of this.topics.values()) void topic.refresh();
  }

  private schedule(delay: number): void {
    this.timer = setTimeout(() => {
      const start = performance.now();
      this.poll();
      setImmediate(() => {
        this.timer = undefined;
        if (this.topics.size > 0) this.schedule(POLL_MS + REST_FACTOR * (performance.now() - start));
      });
    }, delay).unref();
  }
}
