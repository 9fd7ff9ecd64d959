// The steps that play nothing.
import type { Question, StepOf } from '../../formats/trial/steps.ts';
import type { Asking, Reply } from '../procedure/tasks.ts';
import type { Visit } from '../procedure/visit.ts';

export function* consent(visit: Visit): Asking {
  yield* visit.ask('consent', {});
  visit.note({ kind: 'consent', response: 'agreed' });
}

export function* instruction(visit: Visit): Asking {
  yield* visit.ask('instruction', {});
  visit.note({ kind: 'read' });
}

export function* removeAids(visit: Visit): Asking {
  visit.note({ kind: 'own-aids', response: yield* visit.ask('removeAids', {}) });
}

export function* audiogram(visit: Visit, { optional }: StepOf<'audiogram'>): Asking {
  const listener = yield* visit.ask('audiogram', { optional });
  visit.note({ kind: 'audiogram', response: listener ? JSON.stringify(listener) : 'skipped' });
  if (!listener) return;
  visit.listener = visit.loss ?? listener;
  for (const ear of ['left', 'right'] as const) {
    const { frequenciesHz, levelsDbHl } = listener[ear];
    for (const [i, hz] of frequenciesHz.entries())
      visit.note({ kind: 'threshold', item: `${ear} ${hz}`, value: levelsDbHl[i] });
  }
}

export function isAsked(questions: Question[], replies: Reply[], index: number): boolean {
  const showIf = questions[index]?.showIf;
  if (!showIf) return true;
  const other = questions.findIndex(({ id }) => id === showIf.question);
  const chosen = [replies[other]].flat();
  return isAsked(questions, replies, other) && showIf.is.some((one) => chosen.includes(one));
}

export function* questionnaire(visit: Visit, { questions }: StepOf<'questionnaire'>): Asking {
  const replies = yield* visit.ask('questionnaire', { questions });
  for (const [index, question] of questions.entries()) {
    if (!isAsked(questions, replies, index)) continue;
    const given = [replies[index] ?? []].flat();
    const row = { kind: 'question', item: question.id } as const;
    if (given.length === 0) visit.note(row);
    for (const reply of given) {
      if (typeof reply === 'number') visit.note({ ...row, value: reply });
      else if (question.type !== 'choice') visit.note({ ...row, response: reply });
      else visit.note({ ...row, response: reply, value: 1 + question.options.indexOf(reply) });
    }
  }
}
