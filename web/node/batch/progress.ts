// Progress on standard error: one line that is rewritten in a terminal, or a few in a log.
const LOG_EVERY_MS = 10_000;
const REDRAW_EVERY_MS = 100;

export class Progress {
  private readonly total: number;
  private readonly startedMs = performance.now();
  private shownMs = this.startedMs;
  private done = 0;

  constructor(total: number) {
    this.total = total;
  }

  /** Prints a line that stays. */
  say(text: string): void {
    console.error(process.stderr.isTTY ? `\r\x1b[K${text}` : text);
  }

  step(): void {
    this.done++;
    const now = performance.now();
    if (now - this.shownMs < (process.stderr.isTTY ? REDRAW_EVERY_MS : LOG_EVERY_MS)) return;
    this.shownMs = now;
    const seconds = ((now - this.startedMs) / 1000) * (this.total / this.done - 1);
    const left = seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
    const line = `${this.done} of ${this.total}; about ${left} left`;
    process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
  }
}
