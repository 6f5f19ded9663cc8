/** Keeps the last few results of slow work. Callers that ask at once share one attempt, and a failure is not kept. */
export class Recent<T> {
  private readonly kept = new Map<string, Promise<T>>();

  constructor(private readonly size: number) {}

  get(key: string, make: () => Promise<T>): Promise<T> {
    return this.set(key, this.kept.get(key) ?? make());
  }

  set(key: string, value: Promise<T>): Promise<T> {
    this.kept.delete(key);
    this.kept.set(key, value);
    for (const oldest of [...this.kept.keys()].slice(0, -this.size)) this.kept.delete(oldest);
    value.catch(() => this.kept.get(key) === value && this.kept.delete(key));
    return value;
  }
}
