// Whatever keeps the results: Earshot's server, or JATOS.
import type { Result } from '../../formats/trial/result.ts';
import type { Completion } from '../../formats/trial/study.ts';

export interface Receipt {
  /** How many records are kept, from the first and without a gap. */
  stored: number;
  /** This participant's place in the counterbalancing, where the keeper gives one. */
  order?: number;
  /** Only once the run's end is among them. */
  completion?: Completion;
}

export interface Keeper {
  /** Resolves only when the keeper has confirmed. */
  send(result: Result): Promise<Receipt>;
  withdraw(): Promise<void>;
  /** What the last page's button does, where the keeper has to be told. */
  leave?(url?: string): void;
}

/** The keeper was reached, and said no. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The status for a run that has been withdrawn. */
export const GONE = 410;
