// `earshot trial export`, on one run copied until there are a thousand and then ten thousand.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { PROGRAM } from '../../tests/web/trial/support.ts';
import { DATABASE } from '../../web/node/trial/store.ts';
import { peakMegabytes, processorSeconds } from './trial-figures.ts';

const NEWLINE = 10;

export async function timeExport(folder: string): Promise<void> {
  using db = new DatabaseSync(join(folder, DATABASE));
  let have = 1;
  for (const count of [1000, 10_000]) {
    db.exec(`PRAGMA synchronous = OFF;
      WITH RECURSIVE copies(n) AS (SELECT ${have + 1} UNION ALL SELECT n + 1 FROM copies WHERE n < ${count})
        INSERT INTO runs (number, participant, simulated) SELECT n, printf('p%020x', n), 1 FROM copies;
      INSERT INTO records SELECT number, seq, body
        FROM runs CROSS JOIN records WHERE number > ${have} AND run = 1;
      PRAGMA wal_checkpoint(TRUNCATE)`);
    have = count;

    const started = performance.now();
    const child = spawn(PROGRAM, ['trial', 'export', folder], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    let [rows, bytes, megabytes, busy] = [-1, 0, 0, 0];
    child.stdout.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) rows++;
    });
    const watch = setInterval(() => {
      megabytes = Math.max(megabytes, peakMegabytes(child.pid));
      busy = processorSeconds(child.pid);
    }, 50);
    await once(child, 'exit');
    clearInterval(watch);
    const seconds = (performance.now() - started) / 1000;
    console.log(
      `Export: ${count} participants, ${rows} rows, ${(bytes / 1e6).toFixed(0)} MB of CSV in ${seconds.toFixed(1)} s (${busy.toFixed(1)} s of processor), holding ${megabytes} MB`,
    );
  }
}
