// Sends a run's records, in order, until the keeper has confirmed every one. It never gives up.
import { type Result, RESULT_VERSION, type TrialRecord } from '../../formats/trial/result.ts';
import type { Keeper, Receipt } from './keeper.ts';

const MOST_BATCH = { records: 100, characters: 200_000 };
const RETRY_MS = { first: 500, longest: 15_000 };

export type Envelope = Pick<Result, 'study' | 'participant' | 'simulated'>;

export interface Delivery {
  waiting: number;
  receipt?: Receipt;
  /** Why the last try failed, if it did. */
  failure?: unknown;
}

export class Courier {
  private readonly keeper: Keeper;
  private readonly envelope: Envelope;
  private readonly onChange: (delivery: Delivery) => void;
  private readonly paceMs: number;
  private readonly records: TrialRecord[] = [];
  /** Starts at none, even after a reload: sending again checks what the keeper holds. */
  private confirmed = 0;
  private receipt?: Receipt;
  private failure?: unknown;
  private sending?: Promise<void>;
  private stopped = false;
  /** Cuts a wait short, as when the connection returns. */
  hurry = () => {};

  /** `paceMs` gathers a burst of adjustments into one request. */
  constructor(
    keeper: Keeper,
    envelope: Envelope,
    onChange: (delivery: Delivery) => void,
    paceMs = 0,
  ) {
    this.keeper = keeper;
    this.envelope = envelope;
    this.onChange = onChange;
    this.paceMs = paceMs;
  }

  /** Resolves when everything so far is confirmed, or it is stopped. */
  send(records: TrialRecord[]): Promise<void> {
    for (const record of records) this.records.push(record);
    this.report();
    if (this.confirmed < this.records.length && !this.stopped) this.sending ??= this.deliver();
    return this.sending ?? Promise.resolve();
  }

  /** Resolves when no request is under way. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.hurry();
    await this.sending;
  }

  result(records = this.records): Result {
    return { version: RESULT_VERSION, ...this.envelope, records };
  }

  private report(): void {
    const { receipt, failure } = this;
    this.onChange({ waiting: this.records.length - this.confirmed, receipt, failure });
  }

  private batch(): TrialRecord[] {
    let characters = 0;
    return this.records
      .slice(this.confirmed, this.confirmed + MOST_BATCH.records)
      .filter(
        (record, i) =>
          (characters += JSON.stringify(record).length) < MOST_BATCH.characters || i === 0,
      );
  }

  private wait(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.hurry = () => resolve(clearTimeout(timer));
    });
  }

  private async deliver(): Promise<void> {
    let retryMs = RETRY_MS.first;
    do {
      const batch = this.batch();
      let pauseMs = this.paceMs;
      try {
        this.receipt = await this.keeper.send(this.result(batch));
        // It goes back if the keeper has less than it once confirmed, as after a restored backup.
        this.confirmed = Math.min(this.receipt.stored, this.confirmed + batch.length);
        [this.failure, retryMs] = [undefined, RETRY_MS.first];
      } catch (error) {
        this.failure = error;
        // At random, so that a class does not come back all at once.
        pauseMs = (retryMs * (1 + Math.random())) / 2;
        retryMs = Math.min(2 * retryMs, RETRY_MS.longest);
      }
      this.report();
      if (pauseMs > 0 && !this.stopped) await this.wait(pauseMs);
    } while (this.confirmed < this.records.length && !this.stopped);
    this.sending = undefined;
  }
}
