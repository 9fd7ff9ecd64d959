/**
 * Runs one job at a time. Jobs that arrive meanwhile replace each other, and `stale` tells the
 * running one that it has been overtaken.
 */
export class Latest {
  private readonly onError: (error: unknown) => void;
  private waiting?: (stale: () => boolean) => Promise<void>;
  private running?: Promise<void>;

  constructor(onError: (error: unknown) => void) {
    this.onError = onError;
  }

  /** Resolves when this job, or one that replaced it, has finished. */
  run(job: (stale: () => boolean) => Promise<void>): Promise<void> {
    this.waiting = job;
    return (this.running ??= this.drain());
  }

  private async drain(): Promise<void> {
    for (let job = this.waiting; job; job = this.waiting) {
      this.waiting = undefined;
      await job(() => this.waiting !== undefined).catch(this.onError);
    }
    this.running = undefined;
  }
}
