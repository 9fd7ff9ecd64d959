// Scores and listeners' responses, from Earshot's files or the Clarity challenges', joined by signal.
import { basename } from 'node:path';
import type { Records, Row } from '../../formats/records.ts';
import type { Observation } from '../../runtime/calibration/evaluate.ts';
import { InputError } from '../../formats/input-error.ts';
import { parseClarityName } from '../clarity.ts';
import { fromRecordsFile } from '../records-file.ts';

const SIGNAL_COLUMNS = ['signal', 'signal_id', 'scene'];
const NOT_SCORES = [...SIGNAL_COLUMNS, 'listener', 'system', 'error', 'inputs', ''];

function signalOf(row: Row): string {
  const parts = ['scene', 'listener', 'system'].map((column) => row.text(column));
  const signal =
    row.text('signal') || row.text('signal_id') || (parts.every(Boolean) && parts.join('_'));
  if (!signal) throw new InputError(`${row.place} names no signal.`);
  return signal;
}

function onlyScoreColumn({ columns, rows }: Records): string {
  const found = columns.filter(
    (column) =>
      !NOT_SCORES.includes(column) && rows.some((row) => /^[-+−]?[.,]?\d/.test(row.text(column))),
  );
  if (found.length === 1 && found[0]) return found[0];
  throw new InputError(
    found.length > 0 ? `Choose a column with --metric: ${found.join(', ')}.` : 'It has no scores.',
  );
}

export interface Scores {
  metric: string;
  bySignal: Map<string, number>;
}

export async function readScores(paths: string[], wanted?: string): Promise<Scores> {
  const scores: Scores = { metric: wanted ?? '', bySignal: new Map() };
  for (const path of paths) {
    await fromRecordsFile(path, SIGNAL_COLUMNS, (records) => {
      const metric = (scores.metric ||= onlyScoreColumn(records));
      if (!records.has(metric)) throw new InputError(`There is no column named ${metric}.`);
      for (const row of records.rows) {
        const score = row.number(metric);
        if (score === undefined) continue;
        const signal = signalOf(row);
        if ((scores.bySignal.get(signal) ?? score) !== score)
          throw new InputError(`${row.place} gives ${signal} a second, different score.`);
        scores.bySignal.set(signal, score);
      }
    });
  }
  return scores;
}

type Response = Omit<Observation, 'score'> & { signal: string };

/** Nothing for a row that is not a transcription. */
function percentOf(row: Row): number | undefined {
  const [hits, words] = [row.number('hits'), row.number('words') ?? row.number('n_words')];
  const counted = hits !== undefined && words !== undefined;
  const percent = counted ? (100 * hits) / words : row.number('correctness');
  if (percent === undefined && hits === undefined && words === undefined) return undefined;
  if (percent !== undefined && percent >= 0 && percent <= 100) return percent;
  throw new InputError(
    `${row.place} needs hits from 0 to its number of words, or a correctness from 0 to 100.`,
  );
}

function responsesOf(records: Records): Response[] {
  if (!records.has('hits') && !records.has('correctness'))
    throw new InputError('Responses need the columns words and hits, or correctness.');
  return records.rows.flatMap((row) => {
    const percent = percentOf(row);
    if (percent === undefined) return [];
    const signal = signalOf(row);
    const name = parseClarityName(signal);
    const listener = row.text('participant') || row.text('listener') || name?.listener;
    if (!listener) throw new InputError(`${row.place} names no participant or listener.`);
    const system = row.text('condition') || row.text('system') || name?.system;
    return [{ signal, percent, listener, system: system ?? '' }];
  });
}

/**
 * The ways in which a score's name may stand for a response's. Two challenges can use the same
 * scene, listener and system, so each challenge's names are a way of their own, as is each folder.
 */
function lookUps(bySignal: Map<string, number>): Map<string, number>[] {
  const ways = new Map([['', bySignal]]);
  const add = (way: string, signal: string, score: number) =>
    ways.set(way, (ways.get(way) ?? new Map<string, number>()).set(signal, score));
  for (const [path, score] of bySignal) {
    const signal = basename(path);
    const folder = path.slice(0, -signal.length);
    if (folder) add(folder, signal, score);
    const name = parseClarityName(signal);
    if (name?.challenge)
      add(folder + name.challenge, `${name.scene}_${name.listener}_${name.system}`, score);
  }
  return [...ways.values()];
}

export interface Joined {
  observations: Observation[];
  /** How many responses have no score. */
  unscored: number;
}

/** Each file is joined in whichever way finds the most of its responses. */
export async function readObservations(paths: string[], scores: Scores): Promise<Joined> {
  const ways = lookUps(scores.bySignal);
  const joined: Joined = { observations: [], unscored: 0 };
  for (const path of paths) {
    const responses = await fromRecordsFile(path, SIGNAL_COLUMNS, responsesOf);
    const found = ways.map((way) => responses.filter(({ signal }) => way.has(signal)).length);
    const most = found.reduce((a, b) => Math.max(a, b));
    if (most === 0)
      throw new InputError(`No response in ${path} has a score: their signals do not match.`);
    if (most > (found[0] ?? 0) && found.indexOf(most) !== found.lastIndexOf(most))
      throw new InputError(`The responses in ${path} match several sets of the scores. Give one.`);
    for (const { signal, ...response } of responses) {
      const score = ways[found.indexOf(most)]?.get(signal);
      if (score === undefined) joined.unscored++;
      else joined.observations.push({ ...response, score });
    }
  }
  return joined;
}
