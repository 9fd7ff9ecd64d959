// A study's results, in one SQLite file. Whatever `put` confirms has reached the disk.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import { setImmediate as turn } from 'node:timers/promises';
import type { Result, TrialRecord } from '../../formats/trial/result.ts';
import type { Study } from '../../formats/trial/study.ts';
import { InputError } from '../../formats/input-error.ts';
import type { StoredRun } from '../../trial/analysis/flags.ts';
import { recruitIn } from '../../trial/procedure/session.ts';
import { GONE, Refusal } from '../../trial/saving/keeper.ts';
import type { LoadedStudy } from './study-file.ts';

export const DATABASE = 'results.sqlite';
const VERSION = 1;

const TABLES = `
  CREATE TABLE study (only INTEGER PRIMARY KEY CHECK (only = 1), digest TEXT, content TEXT);
  CREATE TABLE runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT, participant TEXT UNIQUE NOT NULL,
    simulated INTEGER NOT NULL, recruit TEXT NOT NULL DEFAULT '', stored INTEGER NOT NULL DEFAULT 0,
    characters INTEGER NOT NULL DEFAULT 0, ended INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX recruits ON runs (recruit);
  CREATE TABLE records (run INTEGER, seq INTEGER, body TEXT NOT NULL, PRIMARY KEY (run, seq));
  CREATE TABLE withdrawn (participant TEXT PRIMARY KEY, had_run INTEGER NOT NULL);
  PRAGMA user_version = ${VERSION};`;

interface RunRow {
  number: number;
  recruit: string;
  stored: number;
  characters: number;
  ended: number;
}

export interface Kept {
  stored: number;
  added: number;
  /** None if nothing of the run is here. */
  order?: number;
  ended: boolean;
}

export class Store {
  readonly folder: string;
  private readonly loaded?: LoadedStudy;
  private readonly db: DatabaseSync;
  private readonly statements = new Map<string, StatementSync>();

  /** With a study, the folder is made if need be. It then takes no other while it has results. */
  constructor(folder: string, loaded?: LoadedStudy) {
    this.folder = folder;
    this.loaded = loaded;
    const path = join(folder, DATABASE);
    if (!loaded && !existsSync(path))
      throw new InputError(`${folder} is not a study's data folder: it has no ${DATABASE}.`);
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      // The folder may have been made for anyone to read. SQLite's logs copy this file's mode.
      if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
      this.db = new DatabaseSync(path, { timeout: 5000 });
      // A withdrawal must overwrite the answers, not merely unlink them.
      this.db.exec(`PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON`);
      const version = () => this.get<{ user_version: number }>('PRAGMA user_version')?.user_version;
      if (version() === 0 && loaded) this.inTransaction(() => version() || this.db.exec(TABLES));
      if (version() !== VERSION)
        throw new Error(version() ? 'it is from a newer Earshot than this one' : 'it has no study');
      if (loaded) this.adopt(loaded);
    } catch (cause) {
      if (cause instanceof InputError) throw cause;
      throw new InputError(`Cannot open ${path}: ${(cause as Error).message}`, { cause });
    }
  }

  private prepared(sql: string) {
    const statement = this.statements.get(sql) ?? this.db.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private get<Row>(sql: string, ...values: (string | number)[]): Row | undefined {
    return this.prepared(sql).get(...values) as Row | undefined;
  }

  private run(sql: string, ...values: (string | number)[]) {
    return this.prepared(sql).run(...values);
  }

  /** SQLite may have rolled back by itself, as on a full disk. Doing so again would hide the cause. */
  private inTransaction<T>(work: () => T): T {
    this.db.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.db.exec('COMMIT');
      return result;
    } finally {
      if (this.db.isTransaction) this.db.exec('ROLLBACK');
    }
  }

  digest(): string | undefined {
    return this.get<{ digest: string }>('SELECT digest FROM study')?.digest;
  }

  holds({ goesBy }: LoadedStudy): boolean {
    const digest = this.digest();
    return !!digest && goesBy(digest, this.study());
  }

  private adopt(loaded: LoadedStudy): void {
    if (this.holds(loaded)) return;
    const { study, digest } = loaded.published;
    this.inTransaction(() => {
      if (this.simulated() !== undefined) {
        throw new InputError(
          `${this.folder} holds results of another study, or of this one before it was changed. Give this one a folder of its own.`,
        );
      }
      this.run('INSERT OR REPLACE INTO study VALUES (1, ?, ?)', digest, JSON.stringify(study));
    });
  }

  study(): Study {
    const row = this.get<{ content: string }>('SELECT content FROM study');
    if (!row) throw new InputError(`${this.folder} holds no study yet.`);
    return JSON.parse(row.content) as Study;
  }

  /** Which kind of participant the folder holds, once it holds any. */
  simulated(): boolean | undefined {
    const row = this.get<{ simulated: number }>('SELECT simulated FROM runs LIMIT 1');
    return row && row.simulated === 1;
  }

  private runOf(participant: string): RunRow | undefined {
    return this.get<RunRow>('SELECT * FROM runs WHERE participant = ?', participant);
  }

  has(participant: string): boolean {
    return !!this.get('SELECT 1 AS one FROM runs WHERE participant = ?', participant);
  }

  private admit({ participant, simulated }: Result): Refusal | undefined {
    if (this.get('SELECT 1 AS one FROM withdrawn WHERE participant = ?', participant))
      return new Refusal(GONE, 'The participant has withdrawn.');
    if (this.simulated() === !simulated)
      return new Refusal(409, 'A folder holds people or simulated listeners, never both.');
  }

  private putOne(result: Result, mostCharacters: number): Kept | Refusal {
    const { participant, records } = result;
    const known = this.runOf(participant);
    const refusal = known ? undefined : this.admit(result);
    if (refusal) return refusal;
    const run = known ?? { number: 0, recruit: '', stored: 0, characters: 0, ended: 0 };
    const kept = (added: number): Kept => ({
      stored: run.stored,
      added,
      order: run.number > 0 ? run.number - 1 : undefined,
      ended: run.ended === 1,
    });
    const first = records[0]?.seq ?? 0;
    // After a gap nothing is kept. The sender goes back to `stored`.
    if (first > run.stored) return kept(0);

    const sql = 'SELECT body FROM records WHERE run = ? AND seq = ?';
    const differs = (record: TrialRecord) =>
      this.get<{ body: string }>(sql, run.number, record.seq)?.body !== JSON.stringify(record);
    if (records.slice(0, run.stored - first).some(differs))
      return new Refusal(409, 'The answers differ from those already stored.');
    const fresh = records.slice(run.stored - first);
    if (fresh.length === 0) return kept(0);
    if (run.ended) return new Refusal(409, 'The run has already ended.');
    const bodies = fresh.map((record) => JSON.stringify(record));
    run.characters += bodies.reduce((total, { length }) => total + length, 0);
    if (run.characters > mostCharacters)
      return new Refusal(413, `A run of over ${mostCharacters / 1e6} MB must be sent as a file.`);

    const enrol = 'INSERT INTO runs (participant, simulated) VALUES (?, ?)';
    run.number ||= Number(this.run(enrol, participant, Number(result.simulated)).lastInsertRowid);
    for (const body of bodies)
      this.run('INSERT INTO records VALUES (?, ?, ?)', run.number, run.stored++, body);
    const rows = fresh.flatMap((record) => record.rows);
    run.ended = Number(rows.some(({ kind }) => kind === 'end'));
    const update = 'UPDATE runs SET stored = ?, characters = ?, ended = ? WHERE number = ?';
    this.run(update, run.stored, run.characters, run.ended, run.number);
    const recruit = !run.recruit && recruitIn(rows);
    if (recruit) this.run('UPDATE runs SET recruit = ? WHERE number = ?', recruit, run.number);
    return kept(fresh.length);
  }

  /** One transaction for them all. If it throws, none is kept. */
  put(results: Result[], mostRunCharacters = Infinity): (Kept | Refusal)[] {
    return this.inTransaction(() => {
      const digest = this.digest();
      return results.map((result) =>
        result.study === digest || this.loaded?.goesBy(result.study)
          ? this.putOne(result, mostRunCharacters)
          : new Refusal(409, 'The results are of another study.'),
      );
    });
  }

  /** Only the id is kept, so that a late request or an import cannot bring the answers back. */
  withdraw(participant: string): void {
    this.inTransaction(() => {
      const found = this.runOf(participant);
      this.run('INSERT OR IGNORE INTO withdrawn VALUES (?, ?)', participant, Number(!!found));
      this.run('DELETE FROM records WHERE run = ?', found?.number ?? 0);
      this.run('DELETE FROM runs WHERE participant = ?', participant);
    });
    this.emptyLog();
  }

  withdrawn(): number {
    return this.get<{ n: number }>('SELECT count(*) AS n FROM withdrawn WHERE had_run')?.n ?? 0;
  }

  /** One at a time, with a pause between, so that a long export holds up nobody's saving. */
  async *runs(): AsyncGenerator<StoredRun> {
    const sql = `SELECT number, participant, simulated,
        recruit != '' AND EXISTS (
          SELECT 1 FROM runs other WHERE other.recruit = runs.recruit AND other.number != runs.number
        ) AS duplicate,
        (SELECT group_concat(body) FROM records WHERE run = number) AS bodies
      FROM runs WHERE number > ? ORDER BY number LIMIT 1`;
    type Row = Record<'number' | 'simulated' | 'duplicate', number> &
      Record<'participant' | 'bodies', string>;
    for (let row = this.get<Row>(sql, 0); row; row = this.get<Row>(sql, row.number)) {
      const records = (JSON.parse(`[${row.bodies}]`) as TrialRecord[]).sort(
        (a, b) => a.seq - b.seq,
      );
      const { participant, simulated, duplicate } = row;
      yield { participant, simulated: !!simulated, duplicate: !!duplicate, records };
      await turn();
    }
  }

  /** A consistent copy, even while a server is writing. */
  copyTo(path: string): void {
    this.run('VACUUM INTO ?', path);
  }

  /** Moves the write-ahead log into the database, which then stands alone. */
  private emptyLog(): void {
    this.db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.emptyLog();
    this.db.close();
  }
}
