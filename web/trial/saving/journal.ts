// A run as the browser keeps it. Nothing is written before consent.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { TrialRecord } from '../../formats/trial/result.ts';
import { newToken } from './identity.ts';

const VERSION = 1;

interface Entry {
  token: string;
  /** Its records are gone from here, and the keeper is still to confirm the same. */
  withdrawing?: boolean;
}

interface Stores extends DBSchema {
  runs: { key: string; value: Entry };
  records: { key: [run: string, seq: number]; value: TrialRecord };
}

export class Journal {
  private readonly db: IDBPDatabase<Stores>;
  private readonly key: string;
  readonly entry: Entry;

  private constructor(db: IDBPDatabase<Stores>, key: string, entry: Entry) {
    this.db = db;
    this.key = key;
    this.entry = entry;
  }

  static async open(key: string): Promise<Journal> {
    const db = await openDB<Stores>('earshot-trials', VERSION, {
      upgrade(fresh) {
        fresh.createObjectStore('runs');
        fresh.createObjectStore('records');
      },
    });
    return new Journal(db, key, (await db.get('runs', key)) ?? { token: newToken() });
  }

  private get range(): IDBKeyRange {
    return IDBKeyRange.bound([this.key, 0], [this.key, Infinity]);
  }

  /** All of it is on the disk when this resolves, or none of it is. */
  private async write(entry: Entry | undefined, change: TrialRecord[] | 'clear'): Promise<void> {
    const transaction = this.db.transaction(['runs', 'records'], 'readwrite', {
      durability: 'strict',
    });
    const [runs, records] = [transaction.objectStore('runs'), transaction.objectStore('records')];
    await Promise.all([
      transaction.done,
      entry ? runs.put(entry, this.key) : runs.delete(this.key),
      // `add` refuses a number that is taken, so no second tab can write over an answer.
      ...(change === 'clear'
        ? [records.delete(this.range)]
        : change.map((record) => records.add(record, [this.key, record.seq]))),
    ]);
  }

  read(): Promise<TrialRecord[]> {
    return this.db.getAll('records', this.range);
  }

  add(records: TrialRecord[]): Promise<void> {
    return this.write(this.entry, records);
  }

  withdraw(): Promise<void> {
    return this.write({ ...this.entry, withdrawing: true }, 'clear');
  }

  forget(): Promise<void> {
    return this.write(undefined, 'clear');
  }
}
