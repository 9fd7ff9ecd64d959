// Options that several commands share.
import { stat } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Listener } from '../formats/listener.ts';
import type { Core } from '../runtime/core.ts';
import { InputError } from '../formats/input-error.ts';
import type { Calibration } from '../runtime/levels.ts';
import { findRow, presetNamed } from '../runtime/tables.ts';
import { readNamedFile } from './files.ts';
import { note } from './output.ts';

export function numberFrom(
  least: number,
  most: number,
  { whole = false } = {},
): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(
      `It must be a ${whole ? 'whole ' : ''}number from ${least} to ${most}.`,
    );
  };
}

/** Reads an argument that is not one of `names` as a file, and names it in any message. */
export async function readArgument<T>(
  path: string,
  what: string,
  names: string[],
  read: (file: Blob) => Promise<T>,
): Promise<T> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile())
    throw new InputError(`"${path}" is neither a file nor ${what}: ${names.join(', ')}.`);
  return readNamedFile(path, read);
}

export interface ListenerOptions {
  listener: string;
  pick?: number;
}

export function listenerHelp(core: Core): string {
  return `an audiogram file, or one of ${core.presetNames().join(', ')}`;
}

export const pickOption = () =>
  new Option('--pick <n>', 'which audiogram, where the file holds several').argParser(
    numberFrom(1, 1e6, { whole: true }),
  );

export async function listenerFrom(
  core: Core,
  { listener, pick }: ListenerOptions,
): Promise<Listener> {
  if (findRow(core.presetNames(), listener) >= 0) return presetNamed(core, listener);
  const { readAudiograms } = await import('../formats/audiograms/read.ts');
  const found = await readArgument(listener, 'a preset', core.presetNames(), readAudiograms);
  const chosen = found[(pick ?? (found.length === 1 ? 1 : 0)) - 1];
  if (!chosen) {
    const list = found.slice(0, 20).map(({ label }, i) => `${i + 1} (${label})`);
    const more = found.length > list.length ? ' and more' : '';
    throw new InputError(
      `${listener} holds ${found.length} audiogram${found.length > 1 ? 's' : ''}. Choose with --pick: ${list.join(', ')}${more}.`,
    );
  }
  chosen.notes.forEach(note);
  return chosen.listener;
}

export interface LevelOptions {
  level: number;
  fullScale?: number;
}

export const DEFAULT_LEVEL_DB_SPL = 65;
export const LEVEL_RANGES_DB = { level: [0, 140], fullScale: [0, 200] } as const;

export function addLevelOptions(command: Command, whose: string): Command {
  return command
    .addOption(
      new Option('--level <dB>', `the ${whose} RMS level in dB SPL`)
        .argParser(numberFrom(...LEVEL_RANGES_DB.level))
        .default(DEFAULT_LEVEL_DB_SPL)
        .conflicts('fullScale'),
    )
    .option(
      '--full-scale <dB>',
      'instead: the dB SPL of an RMS of 1.0',
      numberFrom(...LEVEL_RANGES_DB.fullScale),
    );
}

export function calibrationFrom({ level, fullScale }: LevelOptions): Calibration {
  return fullScale === undefined ? { levelDbSpl: level } : { fullScaleDbSpl: fullScale };
}
