// The tables that are exported, and the dictionary that describes them.
import Papa from 'papaparse';
import { CURVE_HZ, ROW_KINDS, type RowKind } from '../../formats/trial/result.ts';
import { allSteps, type Study } from '../../formats/trial/study.ts';
import { FLAGS, type RunData, type StoredRun, withRows } from './flags.ts';
import { groupOf, MEASURES, outcomesOf, personOf } from './outcomes.ts';
import { sumOf } from './statistics.ts';
import type { TableName } from './table-names.ts';

type Value = string | number | undefined;

interface Table {
  /** They follow those of `EVERY_TABLE`. */
  columns: Record<string, string>;
  rows: (run: RunData, study: Study) => Value[][];
}

const EVERY_TABLE = {
  participant: "A random id, which the participant's page shows them.",
  simulated: '1 for a simulated listener of a pilot, 0 for a person.',
  group: 'Their group, if the study has groups.',
  finished: '1 if they reached the end. If not, their last outcome may rest on too few trials.',
};
const PLACE = {
  step: "The step's id.",
  condition: "The condition's name.",
  scene: "The scene's name.",
  repeat: 'Which repeat of the step, from 1.',
};

/** Names one presentation of a sentence. */
export const signalOf = (participant: string, seq: number) => `${participant}_${seq}`;

const answers: Table = {
  columns: {
    record: 'Numbers what the participant did, from 0. One record can give several rows.',
    time: "When, in UTC, by the participant's clock.",
    kind: 'What the row holds; each kind is listed below.',
    ...PLACE,
    trial: 'Which trial, from 1.',
    item: 'See kind.',
    stimulus: 'See kind.',
    response: "See kind. Text that a spreadsheet would run as a formula has ' put before it.",
    value: 'See kind.',
    snr_db: 'Speech less noise at the ears, before the aid.',
    signal: 'For a sentence: a unique id of this presentation.',
    words: 'For a sentence: how many words it has.',
    hits: 'For a sentence: how many were typed. Order, case and punctuation do not count.',
    response_ms: "On an answer's first row: from when the task was shown.",
    plays: "On an answer's first row: how often a sound was started or switched to.",
    underruns:
      "On an answer's first row: drop-outs in the sound. Empty if the browser cannot tell.",
  },
  rows({ participant, records }) {
    const all: Value[][] = [];
    for (const { seq, time, rows, heard } of records) {
      for (const [i, row] of rows.entries()) {
        const { kind, step, condition, scene, repeat, trial, item, stimulus, response } = row;
        const signal = kind === 'sentence' ? signalOf(participant, seq) : undefined;
        const { responseMs, plays, underruns } = (i === 0 && heard) || {};
        // prettier-ignore
        all.push([
          seq, time, kind, step, condition, scene, repeat, trial, item, stimulus, response,
          row.value, row.snrDb, signal, row.words, row.hits, responseMs, plays, underruns,
        ]);
      }
    }
    return all;
  },
};

const participants: Table = {
  columns: {
    recruit: 'PROLIFIC_PID or id, from the link.',
    last_step: 'The step of their last record.',
    started: "When they consented, in UTC, by the participant's clock.",
    minutes: 'From their first record to their last.',
    order: 'Their place in the counterbalancing, from 0.',
    seed: 'What their random draws came from.',
    app_version: 'Of Earshot, in their first session.',
    rate_hz: "The device's sample rate, in their first session.",
    latency_ms: "The delay that the browser reported from the page to the device's output.",
    underruns: 'Drop-outs in the sound. Empty if the browser cannot tell.',
    flags: 'Quality flags, parted by spaces; each is listed below.',
  },
  rows(run) {
    const { recruit, lastStep, started, minutes, flags } = personOf(run);
    const first = (kind: RowKind, item: string) => run.rows(kind, item)[0];
    const latencies = ['base', 'output'].flatMap(
      (part) => first('device', `${part}_latency_ms`)?.value ?? [],
    );
    const underruns = run.records.flatMap(({ heard }) => heard?.underruns ?? []);
    const total = (values: number[]) => (values.length > 0 ? rounded(sumOf(values)) : undefined);
    // prettier-ignore
    return [[
      recruit, lastStep, started, minutes,
      first('enrolment', 'order')?.value, first('enrolment', 'seed')?.value,
      first('session', 'app_version')?.response, first('device', 'rate_hz')?.value,
      total(latencies), total(underruns), flags.join(' '),
    ]];
  },
};

const rounded = (value: number) => Math.round(100 * value) / 100;

const outcomes: Table = {
  columns: {
    ...PLACE,
    measure: 'What was measured; each is listed below.',
    item: "The question's id, or the condition that this one was preferred over.",
    value: "The participant's outcome. Repeats are pooled where repeat is empty.",
  },
  rows: (run, study) =>
    outcomesOf(study, run).map(({ step, condition, scene, repeat, measure, item, value }) => {
      return [step, condition, scene, repeat, measure, item, rounded(value)];
    }),
};

const gains: Table = {
  columns: {
    step: PLACE.step,
    repeat: PLACE.repeat,
    ear: 'left or right.',
    frequency_hz: 'Where the gains are read.',
    chosen_db: 'The gain chosen, for speech at 65 dB SPL, as it was heard.',
    start_db: "The step's starting gain, as it was heard, before any rove.",
    prescribed_db: "The step's own prescription, or else NAL-R, uncapped. Empty with no audiogram.",
  },
  rows: ({ rows }) =>
    rows('fitting').flatMap(({ step, repeat, gainsDb }) =>
      (gainsDb?.chosen ?? []).map((chosen, i) => {
        const [ear, hz] = [i < CURVE_HZ.length ? 'left' : 'right', CURVE_HZ[i % CURVE_HZ.length]];
        return [step, repeat, ear, hz, chosen, gainsDb?.start[i], gainsDb?.prescribed?.[i]];
      }),
    ),
};

const TABLES = { answers, participants, outcomes, gains };

function dictionary(study: Study): Value[][] {
  const meanings = (table: string, column: string, entries: [string, string][]) =>
    entries.map(([value, meaning]) => [table, column, value, meaning]);
  const questions = allSteps(study).flatMap((step) =>
    (step.type === 'questionnaire' ? step.questions : []).map(({ id, text }): [string, string] => [
      id,
      `In ${step.id}: ${[text].flat().join(' ')}`,
    ]),
  );
  return [
    ['table', 'column', 'value', 'meaning'],
    ...Object.entries(TABLES).flatMap(([table, { columns }]) =>
      Object.entries({ ...EVERY_TABLE, ...columns }).map(([column, is]) => [table, column, '', is]),
    ),
    ...meanings('answers', 'kind', Object.entries(ROW_KINDS)),
    ...meanings('answers', 'item', questions),
    ...meanings('outcomes', 'measure', Object.entries(MEASURES)),
    ...Object.entries(FLAGS).map(([flag, [meaning]]) => ['participants', 'flags', flag, meaning]),
  ];
}

/** Papa's own pattern misses a formula that has white space before it. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

/** Names and times, which are nearly all of a table. */
const PLAIN = /^(\w[\w.: -]*)?$/;

/** Other text is always quoted, because a spreadsheet may also split at a semicolon or a tab. */
function cell(value: Value): Value {
  if (typeof value !== 'string' || PLAIN.test(value)) return value;
  return Papa.unparse([[value]], { escapeFormulae: FORMULA, quotes: true });
}

function csv(rows: Value[][]): string {
  return rows.map((row) => `${row.map(cell).join()}\r\n`).join('');
}

/** A piece for each participant, so that only one is in memory. */
export async function* csvOf(
  name: TableName,
  study: Study,
  runs: AsyncIterable<StoredRun>,
): AsyncGenerator<string> {
  if (name === 'dictionary') {
    yield csv(dictionary(study));
    return;
  }
  const table = TABLES[name];
  yield csv([Object.keys({ ...EVERY_TABLE, ...table.columns })]);
  for await (const stored of runs) {
    const run = withRows(stored);
    const finished = Number(run.rows('end').length > 0);
    const who: Value[] = [run.participant, Number(run.simulated), groupOf(run), finished];
    yield csv(table.rows(run, study).map((row) => who.concat(row)));
  }
}
