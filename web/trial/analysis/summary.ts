// The whole study's figures, gathered one participant at a time. Each participant counts once in
// each mean, and only those who finished.
import { CURVE_HZ } from '../../formats/trial/result.ts';
import { allSteps, type Study } from '../../formats/trial/study.ts';
import { conditionsOf } from '../sound/inventory.ts';
import { FLAGS, type RunData, type StoredRun, withRows } from './flags.ts';
import { type Measure, type Outcome, outcomesOf, type Person, personOf } from './outcomes.ts';
import { type Estimate, groupsOf, meanOf, rmsApart, Tally } from './statistics.ts';

const MOST_LISTED = 200;

export type Cell = Omit<Outcome, 'value' | 'repeat' | 'measure'> & {
  group?: string;
  measure: Measure | 'curve_rms_db';
  /** The condition that was subtracted, within each participant. */
  less?: string;
};
type Curve = 'chosen' | 'prescribed' | 'difference';
type GainCell = Pick<Cell, 'step' | 'group'> & { curve: Curve; hz: number };

export interface Summary {
  title: string;
  simulated: boolean;
  started: number;
  finished: number;
  withdrawn: number;
  /** Finished, and not left out for a flag. */
  analysed: number;
  medianMinutes?: number;
  /** How many have answered in each step, and for how many that is the last so far. */
  steps: { id: string; reached: number; stopped: number }[];
  flags: Record<string, number>;
  outcomes: (Cell & Estimate)[];
  /** The second repeat less the first, and the spread of one person's repeats. */
  retest: (Cell & Estimate & { withinDeviation?: number })[];
  gains: (GainCell & Estimate)[];
  /** The latest, newest first. */
  people: Person[];
}

class Tallies<Key> {
  private readonly all = new Map<string, [Key, Tally]>();

  add(key: Key, value: number): void {
    const name = JSON.stringify(key);
    const entry = this.all.get(name) ?? [key, new Tally()];
    this.all.set(name, entry);
    entry[1].add(value);
  }

  estimates(): (Key & Estimate)[] {
    return [...this.all.values()].map(([key, tally]) => ({ ...key, ...tally.estimate() }));
  }
}

export class Summariser {
  private readonly study: Study;
  private readonly excluded: string[];
  private readonly outcomes = new Tallies<Cell>();
  private readonly retest = new Tallies<Cell>();
  private readonly gains = new Tallies<GainCell>();
  private readonly minutes: number[] = [];
  private readonly counts: Omit<Summary, 'outcomes' | 'retest' | 'gains' | 'withdrawn'>;

  constructor(study: Study, excluded: string[] = []) {
    this.study = study;
    this.excluded = excluded;
    this.counts = {
      title: study.title,
      simulated: false,
      started: 0,
      finished: 0,
      analysed: 0,
      steps: allSteps(study).map(({ id }) => ({ id, reached: 0, stopped: 0 })),
      flags: Object.fromEntries(Object.keys(FLAGS).map((flag) => [flag, 0])),
      people: [],
    };
  }

  add(stored: StoredRun): void {
    const { counts } = this;
    const run = withRows(stored);
    const person = personOf(run);
    counts.simulated ||= run.simulated;
    counts.started++;
    counts.people = [person, ...counts.people.slice(0, MOST_LISTED - 1)];
    for (const flag of person.flags) counts.flags[flag] = (counts.flags[flag] ?? 0) + 1;
    const reached = new Set(run.records.flatMap(({ rows }) => rows.map(({ step }) => step)));
    for (const step of counts.steps) {
      step.reached += Number(reached.has(step.id));
      step.stopped += Number(!person.finished && person.lastStep === step.id);
    }
    if (!person.finished) return;
    counts.finished++;
    this.minutes.push(person.minutes);
    if (person.flags.some((flag) => this.excluded.includes(flag))) return;
    counts.analysed++;
    const group = this.study.groups?.find((name) => name === person.group);
    this.addOutcomes(outcomesOf(this.study, run), group);
    this.addGains(run, group);
  }

  private addOutcomes(outcomes: Outcome[], group?: string): void {
    const cellOf = ({ step, measure, scene, item, condition }: Outcome) => {
      return { step, measure, group, scene, item, condition };
    };
    const means = groupsOf(outcomes, cellOf).map((repeats) => {
      const [first, second] = repeats;
      const cell = cellOf(first);
      if (second && first.measure !== 'gain_re_prescription_db')
        this.retest.add(cell, second.value - first.value);
      return { cell, value: meanOf(repeats.map(({ value }) => value)) };
    });
    for (const { cell, value } of means) {
      this.outcomes.add(cell, value);
      const step = allSteps(this.study).find(({ id }) => id === cell.step);
      const [less] = step && cell.measure !== 'preferred_percent' ? conditionsOf(step) : [];
      const baseline = means.find(
        ({ cell: other }) =>
          other.step === cell.step && other.scene === cell.scene && other.condition === less,
      );
      if (less && baseline && cell.condition !== less)
        this.outcomes.add({ ...cell, less }, value - baseline.value);
    }
  }

  /** The mean of the ears and of the repeats. */
  private addGains({ rows }: RunData, group?: string): void {
    for (const fittings of groupsOf(rows('fitting'), ({ step }) => step)) {
      const [{ step }] = fittings;
      const repeats = fittings.flatMap(({ gainsDb }) => gainsDb ?? []);
      const [first, second] = repeats;
      if (!first || !this.counts.steps.some(({ id }) => id === step)) continue;
      if (second) {
        const cell = { step, measure: 'curve_rms_db', group } as const;
        this.retest.add(cell, rmsApart(first.chosen, second.chosen));
      }
      CURVE_HZ.forEach((hz, band) => {
        const at = (curve: number[]) =>
          meanOf(curve.filter((_, i) => i % CURVE_HZ.length === band));
        const add = (curve: Curve, db: number) => this.gains.add({ step, group, curve, hz }, db);
        const chosen = meanOf(repeats.map((one) => at(one.chosen)));
        add('chosen', chosen);
        if (!first.prescribed) return;
        add('prescribed', at(first.prescribed));
        add('difference', chosen - at(first.prescribed));
      });
    }
  }

  summary(withdrawn: number): Summary {
    const steps = allSteps(this.study);
    const place = ({ step: id, measure, group, scene, less, condition = '' }: Cell) => {
      const index = steps.findIndex((step) => step.id === id);
      const conditions = steps[index] ? conditionsOf(steps[index]) : [];
      const rank = conditions.includes(condition) ? conditions.indexOf(condition) : condition;
      return [index, measure, group ?? '', scene ?? '', less ?? '', rank].join(' / ');
    };
    const sorted = <Key extends Cell>(cells: Key[]) =>
      cells.sort((a, b) => place(a).localeCompare(place(b), 'en', { numeric: true }));
    const outcomes = this.outcomes.estimates().map((cell) => {
      const bounded = !cell.less && /percent|rating/.test(cell.measure);
      const [low, high] = cell.interval ?? [];
      if (bounded && low !== undefined && high !== undefined)
        cell.interval = [Math.max(0, low), Math.min(100, high)];
      return cell;
    });
    const retest = this.retest.estimates().map((cell) => {
      const { n, mean, deviation = 0, measure } = cell;
      const meanSquare = mean ** 2 + (deviation ** 2 * (n - 1)) / n;
      return measure === 'curve_rms_db'
        ? cell
        : { ...cell, withinDeviation: Math.sqrt(meanSquare / 2) };
    });
    const minutes = this.minutes.toSorted((a, b) => a - b);
    const middle = minutes.slice((minutes.length - 1) >> 1, (minutes.length >> 1) + 1);
    return {
      ...this.counts,
      withdrawn,
      medianMinutes: minutes.length > 0 ? meanOf(middle) : undefined,
      outcomes: sorted(outcomes),
      retest: sorted(retest),
      gains: this.gains.estimates(),
    };
  }
}
