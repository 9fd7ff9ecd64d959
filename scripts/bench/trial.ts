// The trial figures: saving under load, export, and how soon a control is heard. It reads the
// servers' memory from /proc, so it needs Linux.
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import type { TrialRecord } from '../../web/formats/trial/result.ts';
import { Store } from '../../web/node/trial/store.ts';
import { studyWith, succeeds } from '../../tests/web/trial/support.ts';
import { timeControls } from './trial-controls.ts';
import { timeExport } from './trial-export.ts';
import { timeLoad } from './trial-load.ts';

console.log(`${cpus().length} × ${cpus()[0]?.model}, load average ${loadavg()[0]?.toFixed(1)}`);

// Everyone sends, and everyone has stored, what one simulated listener did in the default example.
const study = studyWith([]);
study.path = join(study.folder, 'example.json');
const pilot = join(study.folder, 'pilot');
await succeeds('trial', 'new', study.path);
await succeeds('trial', 'pilot', study.path, '--participants', '1', '--data', pilot);
const records: TrialRecord[] = [];
const store = new Store(pilot);
for await (const run of store.runs()) records.push(...run.records);
store.close();

await timeControls();
// The pace of the quickest task, digits in noise; and then four times that.
await timeLoad(study, records.slice(0, 4), 4);
await timeLoad({ ...study, data: join(study.folder, 'hurried') }, records.slice(0, 15), 1);
await timeExport(pilot);
