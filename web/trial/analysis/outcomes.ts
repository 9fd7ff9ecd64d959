// What one participant's rows come to.
import { CURVE_HZ, type Row } from '../../formats/trial/result.ts';
import { allSteps, type Study } from '../../formats/trial/study.ts';
import { recruitIn } from '../procedure/session.ts';
import { conditionsOf, scenesOf } from '../sound/inventory.ts';
import { ANCHORS } from '../steps/quality.ts';
import { flagsOf, type RunData } from './flags.ts';
import { groupsOf, meanOf, sumOf } from './statistics.ts';

export const MEASURES = {
  srt_db: 'Digits-in-noise threshold, dB SNR (lower is better)',
  words_percent: 'Words right, %',
  preferred_percent: 'Preferred, % (no preference counts half)',
  rating: 'MUSHRA rating',
  gain_re_start_db: 'Chosen gain less the start, dB (500 to 4000 Hz)',
  gain_re_prescription_db: 'Chosen gain less the prescription, dB (500 to 4000 Hz)',
  answer: 'Answer',
};
export type Measure = keyof typeof MEASURES;

export interface Outcome extends Pick<Row, 'step' | 'condition' | 'scene' | 'item' | 'repeat'> {
  measure: Measure;
  value: number;
}

const midBandDb = (curve: number[]) =>
  meanOf(
    curve.filter((_, i) => [500, 1000, 2000, 4000].includes(CURVE_HZ[i % CURVE_HZ.length] ?? 0)),
  );

/** Anyone with the link can send rows, so names that the study does not have are left out. */
function belongs(study: Study, { step: id, measure, condition, scene, item }: Outcome): boolean {
  const step = allSteps(study).find((one) => one.id === id);
  if (!step) return false;
  const conditions = [...conditionsOf(step), ...Object.values(ANCHORS)];
  const items =
    step.type === 'questionnaire'
      ? step.questions.filter(({ type }) => type !== 'choice').map((question) => question.id)
      : conditions;
  const among = (name: string | undefined, known: string[]) => !name || known.includes(name);
  return (
    (measure === 'answer') === (step.type === 'questionnaire') &&
    among(condition, conditions) &&
    among(scene, scenesOf(step)) &&
    among(item, items)
  );
}

export function outcomesOf(study: Study, { rows }: RunData): Outcome[] {
  const valuesOf = (cell: Row[]) => cell.map(({ value = 0 }) => value);
  const pooled = (measure: Measure, all: Row[], value: (cell: Row[]) => number): Outcome[] =>
    groupsOf(all, ({ step, condition, scene, item }) => [step, condition, scene, item]).map(
      (cell) => {
        const [{ step, condition, scene, item }] = cell;
        // A rating's item says only what kind of sound it was.
        const of = measure === 'rating' ? undefined : item;
        return { step, measure, condition, scene, item: of, value: value(cell) };
      },
    );
  const numbers = rows('question').filter(({ value }) => value !== undefined);
  const count = (cell: Row[], what: 'hits' | 'words') => sumOf(cell.map((row) => row[what] ?? 0));

  const gains = rows('fitting').flatMap(({ step, repeat, gainsDb }): Outcome[] => {
    if (!gainsDb) return [];
    const against = (measure: Measure, curve?: number[]) =>
      curve ? [{ step, repeat, measure, value: midBandDb(gainsDb.chosen) - midBandDb(curve) }] : [];
    return [
      ...against('gain_re_start_db', gainsDb.start),
      ...against('gain_re_prescription_db', gainsDb.prescribed),
    ];
  });
  const thresholds = rows('digits-result', 'srt_db').map(
    ({ step, condition, repeat, value = 0 }): Outcome => {
      return { step, measure: 'srt_db', condition, repeat, value };
    },
  );
  return [
    ...gains,
    ...thresholds,
    ...pooled(
      'words_percent',
      rows('sentence'),
      (c) => (100 * count(c, 'hits')) / count(c, 'words'),
    ),
    ...pooled('preferred_percent', rows('preference'), (cell) => 100 * meanOf(valuesOf(cell))),
    ...pooled('rating', rows('rating'), (cell) => meanOf(valuesOf(cell))),
    ...pooled('answer', numbers, (cell) => meanOf(valuesOf(cell))),
  ].filter((outcome) => Number.isFinite(outcome.value) && belongs(study, outcome));
}

export const groupOf = ({ rows }: RunData) => rows('enrolment', 'group')[0]?.response;

export function personOf(run: RunData) {
  const { participant, records, rows } = run;
  const [started = '', last = ''] = [records[0]?.time, records.at(-1)?.time];
  return {
    participant,
    recruit: recruitIn(rows('session')),
    group: groupOf(run),
    finished: rows('end').length > 0,
    lastStep: records.flatMap((record) => record.rows).at(-1)?.step ?? '',
    started,
    minutes: Math.round((Date.parse(last) - Date.parse(started)) / 6000) / 10,
    flags: flagsOf(run),
  };
}

export type Person = ReturnType<typeof personOf>;
