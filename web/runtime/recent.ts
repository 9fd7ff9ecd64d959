/** Remembers the last few results of something slow. Failures are not remembered. */
export class Recent<T> {
  private readonly most: number;
  private readonly results = new Map<string, Promise<T>>();

  constructor(most: number) {
    this.most = most;
  }

  get(what: unknown, make: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(what);
    const result = this.results.get(key) ?? make();
    this.results.delete(key);
    this.results.set(key, result);
    result.catch(() => this.results.delete(key));
    for (const old of [...this.results.keys()].slice(0, -this.most)) this.results.delete(old);
    return result;
  }
}
