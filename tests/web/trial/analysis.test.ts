import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import type { Row } from '../../../web/formats/trial/result.ts';
import { loadStudy } from '../../../web/node/trial/study-file.ts';
import { flagsOf, type StoredRun, withRows } from '../../../web/trial/analysis/flags.ts';
import { criticalT95 } from '../../../web/trial/analysis/statistics.ts';
import { Summariser } from '../../../web/trial/analysis/summary.ts';
import { TABLE_NAMES } from '../../../web/trial/analysis/table-names.ts';
import { csvOf } from '../../../web/trial/analysis/tables.ts';
import { core } from '../support.ts';
import { LEVEL, parsed, recordOf, studyWith } from './support.ts';

const steps = [...LEVEL, { type: 'wheels' }, { type: 'digits', conditions: ['a', 'b'] }];
const conditions = { a: { fitting: 'none' }, b: { fitting: 'wheels' } };
const { study } = (await loadStudy(core, studyWith(steps, { conditions }).path)).published;

function runOf(...rows: Partial<Row>[]): StoredRun {
  const records = rows.map((row, seq) => recordOf(seq, row));
  return { participant: 'p1', simulated: false, duplicate: false, records };
}

const END = { kind: 'end' } as const;
const srt = (condition: string, value: number, repeat = 1): Partial<Row> => {
  return { step: 'digits', kind: 'digits-result', item: 'srt_db', condition, value, repeat };
};
const flat = (db: number) => Array.from({ length: 12 }, () => db);
const fitted = (repeat: number, db: number): Partial<Row> => {
  const gainsDb = { chosen: flat(db), start: flat(5), prescribed: flat(10) };
  return { step: 'wheels', kind: 'fitting', repeat, value: 0, gainsDb };
};

function summaryOf(runs: StoredRun[], excluded?: string[]) {
  const summariser = new Summariser(study, excluded);
  for (const run of runs) summariser.add(run);
  return summariser.summary(0);
}

const rounded = (values: (number | undefined)[] = []) =>
  values.map((x) => x && Number(x.toFixed(3)));

test("critical values are those of Student's table", () => {
  assert.deepEqual(
    rounded([1, 2, 5, 10, 29, 120].map(criticalT95)),
    [12.706, 4.303, 2.571, 2.228, 2.045, 1.98],
  );
  assert.ok(Math.abs(criticalT95(1e6) - 1.96) < 0.002);
});

test('means count each finished participant once, and differences are paired', () => {
  const failed = { kind: 'headphone-check', value: 0 } as const;
  const runs = [
    runOf(srt('a', -1), srt('b', -2), srt('made-up', 0), END),
    runOf(srt('a', -4), srt('a', -6, 2), srt('b', -7), END),
    runOf(failed, srt('b', -12), srt('a', -9), END),
    runOf(srt('a', 20)),
  ];
  const { outcomes, started, finished, flags, steps: progress } = summaryOf(runs);
  assert.deepEqual([started, finished, flags.headphones], [4, 3, 1]);
  assert.deepEqual(progress.at(-1), { id: 'digits', reached: 4, stopped: 1 });
  assert.deepEqual(
    outcomes.map((o) => [
      o.condition,
      o.less,
      ...rounded([o.n, o.mean, o.deviation, o.interval?.[1]]),
    ]),
    [
      ['a', undefined, 3, -5, 4, 4.937],
      ['b', undefined, 3, -7, 5, 5.421],
      ['b', 'a', 3, -2, 1, 0.484],
    ],
  );
  assert.equal(summaryOf(runs, ['headphones']).outcomes[0]?.mean, -3);
});

test('gains are set against the prescription, and repeats against each other', () => {
  const { gains, retest } = summaryOf([
    runOf(fitted(1, 12), fitted(2, 16), END),
    runOf(fitted(1, 9), fitted(2, 7), END),
  ]);
  const at1000 = gains.filter(({ hz }) => hz === 1000).map(({ curve, mean }) => [curve, mean]);
  assert.deepEqual(Object.fromEntries(at1000), { chosen: 11, prescribed: 10, difference: 1 });
  assert.deepEqual(
    retest.map(({ measure, mean, withinDeviation }) => [
      measure,
      ...rounded([mean, withinDeviation]),
    ]),
    [
      ['curve_rms_db', 3, undefined],
      ['gain_re_start_db', 1, 2.236],
    ],
  );
});

test('each flag is raised by its cause, and none by a clean run', () => {
  const moved = { step: 'wheels', kind: 'adjustment', repeat: 1 } as const;
  const opened = { kind: 'session', item: 'app_version' } as const;
  const causes: [string[], ...Partial<Row>[]][] = [
    [[], opened, moved, fitted(1, 0), { kind: 'rating', item: 'hidden-reference', value: 90 }],
    [['too-quiet'], { kind: 'level', response: 'too-quiet' }],
    [['no-audiogram'], { kind: 'audiogram', response: 'skipped' }],
    [['capped'], { kind: 'condition', value: 1 }],
    [['unadjusted'], moved, fitted(1, 0), fitted(2, 0)],
    [['erratic-digits'], { kind: 'digits-result', item: 'at_limit', value: 1 }],
    [['missed-reference'], { kind: 'rating', item: 'hidden-reference', value: 89 }],
    [['low-rate'], { kind: 'device', item: 'rate_hz', value: 16000 }],
    [['resumed'], opened, opened],
    [['unbalanced'], { kind: 'enrolment', item: 'balanced', value: 0 }],
  ];
  for (const [flags, ...rows] of causes) assert.deepEqual(flagsOf(withRows(runOf(...rows))), flags);
  const heard = { responseMs: 1, plays: 1, underruns: 2, guarded: true, fallback: true };
  const troubled = { ...runOf(), duplicate: true, records: [{ ...recordOf(0), heard }] };
  assert.deepEqual(flagsOf(withRows(troubled)), ['underruns', 'guarded', 'fallback', 'duplicate']);
});

const csvText = (name: (typeof TABLE_NAMES)[number], run: StoredRun) =>
  text(csvOf(name, study, Readable.from([run])));

test("participants' text stays text in a spreadsheet, and numbers stay numbers", async () => {
  const formulas = ['=1+1', '+A1', '-A1', '@SUM(A1)', '\t=A1', ' =A1', '=A1\nmore'];
  const plain = ['a, "b"\r\nc', 'naïve 聞', '<b>'];
  const run = runOf(...[...formulas, ...plain].map((response) => ({ response, value: -3.5 })));
  const rows = parsed(await csvText('answers', run));
  assert.deepEqual(
    rows.map(({ response }) => response),
    [...formulas.map((one) => `'${one}`), ...plain],
  );
  assert.deepEqual(new Set(rows.map(({ value }) => value)), new Set(['-3.5']));
  const recruited = runOf({ kind: 'session', item: 'id', response: '=A1' });
  assert.equal(parsed(await csvText('participants', recruited))[0]?.recruit, "'=A1");
});

test('text stays in its cell in a spreadsheet that also splits at semicolons and tabs', async () => {
  for (const response of ['fine;=1+1', 'fine\t=1+1']) {
    const csv = await csvText('answers', runOf({ response }));
    assert.ok(csv.includes(`,"${response}",`));
  }
});

test("a dropout's outcomes are marked as unfinished", async () => {
  const finishedIn = async (run: StoredRun) => parsed(await csvText('outcomes', run))[0]?.finished;
  assert.equal(await finishedIn(runOf(srt('a', -4))), '0');
  assert.equal(await finishedIn(runOf(srt('a', -4), END)), '1');
});

test('the dictionary describes every column of every table', async () => {
  const run = runOf(fitted(1, 12), srt('a', -4));
  const dictionary = parsed(await csvText('dictionary', run)).filter(({ value }) => !value);
  for (const name of TABLE_NAMES.filter((table) => table !== 'dictionary')) {
    const described = dictionary.filter(({ table, meaning }) => table === name && meaning);
    const [row = {}] = parsed(await csvText(name, run));
    assert.deepEqual(
      described.map(({ column }) => column),
      Object.keys(row),
    );
  }
});
