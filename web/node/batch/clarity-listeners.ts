// Whose ears each of a Clarity challenge's sounds was made for.
import { basename } from 'node:path';
import { readAudiograms } from '../../formats/audiograms/read.ts';
import type { Listener } from '../../formats/listener.ts';
import { InputError } from '../../formats/input-error.ts';
import { parseClarityName } from '../clarity.ts';
import { readNamedFile } from '../files.ts';
import { fromRecordsFile } from '../records-file.ts';
import type { Entry } from './jobs.ts';

/** The challenges' sounds have an RMS of 1.0 at this level. */
export const CLARITY_FULL_SCALE_DB_SPL = 100;

/** The third prediction challenge gives only a grade, for which its baseline uses these. */
const GRADES_DB_HL = new Map([
  ['mild', [10, 15, 19, 25, 28, 31, 35, 38]],
  ['moderate', [20, 20, 25, 35, 40, 45, 50, 55]],
  ['moderately severe', [19, 28, 40, 52, 56, 58, 58, 63]],
]);

function byGrade(path: string): Promise<Map<string, Listener>> {
  return fromRecordsFile(path, ['severity', 'hearing_loss'], ({ rows }) => {
    const listeners = rows.map((row): [string, Listener] => {
      const grade = row.text('severity') || row.text('hearing_loss');
      const levelsDbHl = GRADES_DB_HL.get(grade.toLowerCase());
      if (!levelsDbHl) {
        const grades = [...GRADES_DB_HL.keys()].join(', ');
        throw new InputError(`${row.place} has the grade "${grade}": give one of ${grades}.`);
      }
      const ear = { frequenciesHz: [250, 500, 1000, 2000, 3000, 4000, 6000, 8000], levelsDbHl };
      return [row.text('listener_id') || row.text('signal'), { left: ear, right: ear }];
    });
    return new Map(listeners);
  });
}

/** By listener id, or by signal. */
async function readListeners(path: string): Promise<Map<string, Listener>> {
  const found = await readNamedFile(path, async (file) =>
    /severity|hearing_loss/i.test(await file.slice(0, 4096).text())
      ? undefined
      : readAudiograms(file),
  );
  return found ? new Map(found.map(({ label, listener }) => [label, listener])) : byGrade(path);
}

export async function withClarityListeners(entries: Entry[], path: string): Promise<Entry[]> {
  const listeners = await readListeners(path);
  return entries.map((entry) => {
    const name = basename(entry.signal);
    const id = parseClarityName(name)?.listener;
    const listener = listeners.get(name) ?? listeners.get(id ?? '');
    if (listener) return { ...entry, listener };
    return { ...entry, fault: `${path} has no listener ${id ?? 'for this name'}.` };
  });
}
