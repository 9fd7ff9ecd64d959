// A study as a sequence of tasks and records. Given the same answers it asks the same things, so a
// reload resumes by replaying them.
import type { Heard, Row, TrialRecord } from '../../formats/trial/result.ts';
import type { Step, StepOf } from '../../formats/trial/steps.ts';
import { allSteps, type Study } from '../../formats/trial/study.ts';
import type { Core } from '../../runtime/core.ts';
import type { Sound } from '../sound/material.ts';
import { audiogram, consent, instruction, questionnaire, removeAids } from '../steps/forms.ts';
import { headphones, level } from '../steps/listening-setup.ts';
import { mushra, preference } from '../steps/quality.ts';
import { goldilocks, pairedComparison, wheels } from '../steps/self-fitting.ts';
import { digits, sentences } from '../steps/speech-tests.ts';
import { Draws, inOrder, seedOf } from './random.ts';
import type { Answer, Asking, Task } from './tasks.ts';
import { Visit } from './visit.ts';

const STEPS: { [Type in Step['type']]: (visit: Visit, step: StepOf<Type>) => Asking } = {
  consent,
  instruction,
  'remove-aids': removeAids,
  audiogram,
  level,
  headphones,
  questionnaire,
  goldilocks,
  wheels,
  'paired-comparison': pairedComparison,
  digits,
  sentences,
  preference,
  mushra,
};

function take<Type extends Step['type']>(visit: Visit, type: Type, step: StepOf<Type>): Asking {
  visit.begin(step);
  return STEPS[type](visit, step);
}

export function takenBy(group: string | undefined): (step: Step) => boolean {
  return ({ groups }) => !groups || groups.includes(group ?? '');
}

export class Run {
  /** None once the study is over. */
  task?: Task;
  readonly records: TrialRecord[];
  /** In this participant's order, once they are enrolled. */
  steps: Step[];
  private readonly visit: Visit;
  private readonly asking: Asking;

  constructor(core: Core, study: Study, earlier: TrialRecord[] = []) {
    this.steps = allSteps(study);
    this.visit = new Visit(core, study, this.steps[0] as Step);
    this.asking = this.conduct();
    this.records = [...earlier];
    this.advance(true);
    for (const { answer } of earlier) if (answer !== undefined) this.advance(answer as Answer);
  }

  /** The sound that was set to be comfortable, once it has been. */
  get comfortable(): Sound | undefined {
    return this.visit.comfortable;
  }

  private *conduct(): Asking {
    const { visit } = this;
    const { study } = visit;
    yield* take(visit, visit.step.type, visit.step);

    const { order, balanced } = yield* visit.ask('enrol', {});
    const groups = study.groups?.length ?? 1;
    const group = study.groups?.[order % groups];
    visit.seed = seedOf(study.seed, order);
    visit.row = Math.floor(order / groups);
    for (const [item, value] of Object.entries({ order, seed: visit.seed, balanced }))
      visit.note({ kind: 'enrolment', item, value: Number(value) });
    if (group) visit.note({ kind: 'enrolment', item: 'group', response: group });

    const draws = new Draws(visit.seed);
    this.steps = study.steps.flatMap((entry) =>
      entry.type === 'block'
        ? inOrder(entry.steps.filter(takenBy(group)), entry.order, visit.row, draws)
        : [entry].filter(takenBy(group)),
    );
    for (const step of this.steps.slice(1)) yield* take(visit, step.type, step);
    visit.note({ kind: 'end' });
  }

  private advance(answer: Answer): Row[] {
    const next = this.asking.next(answer);
    this.task = next.done ? undefined : next.value;
    return this.visit.rows.splice(0);
  }

  private add(record: Omit<TrialRecord, 'seq' | 'time'>): TrialRecord {
    const whole = { seq: this.records.length, time: new Date().toISOString(), ...record };
    this.records.push(whole);
    return whole;
  }

  /** Answers the task, and moves on to the next. */
  answer(answer: Answer, heard?: Heard): TrialRecord {
    return this.add({ answer, heard, rows: this.advance(answer) });
  }

  /** Something that happened during the task. */
  event(rows: Omit<Row, 'step'>[]): TrialRecord {
    return this.add({ rows: rows.map((row) => ({ step: this.visit.step.id, ...row })) });
  }

  /** The rows of the events since the last answer. */
  eventsOfTask(): Row[] {
    const last = this.records.findLastIndex(({ answer }) => answer !== undefined);
    return this.records.slice(last + 1).flatMap(({ rows }) => rows);
  }
}
