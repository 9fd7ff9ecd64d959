// A table of sounds to score. Only `file` is needed, and paths are relative to the table.
import { dirname, resolve } from 'node:path';
import type { Row } from '../../formats/records.ts';
import type { Core } from '../../runtime/core.ts';
import { InputError } from '../../formats/input-error.ts';
import type { Calibration } from '../../runtime/levels.ts';
import { findRow } from '../../runtime/tables.ts';
import { LEVEL_RANGES_DB } from '../options.ts';
import { fromRecordsFile } from '../records-file.ts';
import { type Entry, withoutExtension } from './jobs.ts';

function calibrationOf(row: Row): Calibration | undefined {
  const read = (column: string, [least, most]: readonly [number, number]) => {
    const db = row.number(column);
    if (db === undefined || (db >= least && db <= most)) return db;
    throw new InputError(`${row.place}: ${column} must be from ${least} to ${most} dB.`);
  };
  const levelDbSpl = read('level', LEVEL_RANGES_DB.level);
  const fullScaleDbSpl = read('full_scale', LEVEL_RANGES_DB.fullScale);
  if (fullScaleDbSpl === undefined) return levelDbSpl === undefined ? undefined : { levelDbSpl };
  if (levelDbSpl === undefined) return { fullScaleDbSpl };
  throw new InputError(`${row.place} has both a level and a full_scale: give one.`);
}

export function readManifest(core: Core, path: string): Promise<Entry[]> {
  const presets = core.presetNames();
  const located = (text: string) =>
    text ? resolve(dirname(path), text.replaceAll('\\', '/')) : undefined;
  return fromRecordsFile(path, ['file'], (records) => {
    if (!records.has('file')) throw new InputError('There is no column named file.');
    return records.rows.map((row) => {
      const [file, listener] = [row.text('file'), row.text('listener')];
      return {
        signal: row.text('signal') || withoutExtension(file) || row.place,
        file: located(file) ?? '',
        reference: located(row.text('reference')),
        said: row.text('words') || undefined,
        listener: findRow(presets, listener) >= 0 ? listener : located(listener),
        calibration: calibrationOf(row),
        fault: file ? undefined : `${row.place} names no file.`,
      };
    });
  });
}
