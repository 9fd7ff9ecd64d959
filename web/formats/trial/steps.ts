// The steps of a study file.
import * as v from 'valibot';
import { fittingSchema } from '../fitting.ts';
import { between } from '../schema.ts';
import {
  described,
  line,
  listOf,
  name,
  names,
  prose,
  soundFile,
  stringOr,
  whole,
} from './fields.ts';

export const MOST_ANSWER_CHARACTERS = 2000;
export const MOST_QUESTIONS = 100;
/** The size of any number that can be typed. */
export const MOST_NUMBER = 1e12;

export const fittingSpec = described(
  stringOr(name, fittingSchema),
  'none, generic, a prescription or DHASP method, the id of an earlier self-fitting step, or what `earshot fit --json` prints.',
);

const order = v.optional(v.picklist(['counterbalanced', 'random', 'fixed']), 'counterbalanced');
const scenes = (...usual: string[]) => v.optional(names(1, 12), usual);
const repeats = v.optional(whole(1, 10), 1);

function question<Type extends string, Entries extends v.ObjectEntries>(
  type: Type,
  entries: Entries,
) {
  return v.strictObject({
    id: name,
    type: v.literal(type),
    text: prose,
    optional: v.optional(v.boolean(), false),
    showIf: v.optional(
      described(
        v.strictObject({ question: name, is: listOf(line, 1, 50) }),
        'Asked only if an earlier choice on the page is one of these.',
      ),
    ),
    ...entries,
  });
}

const typedNumber = v.optional(between(-MOST_NUMBER, MOST_NUMBER, ''));
const questionSchema = v.variant('type', [
  question('scale', {
    min: whole(-100, 100),
    max: whole(-100, 100),
    minLabel: v.optional(line),
    maxLabel: v.optional(line),
    notApplicable: v.optional(described(line, 'The label of an answer outside the scale.')),
  }),
  question('choice', { options: listOf(line, 2, 50), multiple: v.optional(v.boolean(), false) }),
  question('number', { min: typedNumber, max: typedNumber }),
  question('text', {}),
]);

function step<Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) {
  return v.strictObject({
    type: v.literal(type),
    id: v.optional(described(name, 'Its name in the results.'), type),
    title: v.optional(line),
    text: v.optional(prose),
    groups: v.optional(described(names(1, 12), 'Only these groups take the step.')),
    ...entries,
  });
}

const selfFitting = {
  start: v.optional(fittingSpec, 'generic'),
  scene: v.optional(name, 'quiet'),
  repeats,
};
const byHand = {
  ...selfFitting,
  rangeDb: v.optional(between(3, 30, 'dB'), 18),
  roveDb: v.optional(
    described(
      between(0, 15, 'dB'),
      'Each control starts at random, up to this far from the start.',
    ),
    0,
  ),
};

export const STEPS = [
  step('consent', { text: prose }),
  step('instruction', { text: prose }),
  step('remove-aids', {}),
  step('audiogram', { optional: v.optional(v.boolean(), false) }),
  step('level', { fitting: v.optional(fittingSpec), scene: v.optional(name, 'quiet') }),
  step('headphones', {}),
  step('questionnaire', { questions: listOf(questionSchema, 1, MOST_QUESTIONS) }),
  step('goldilocks', { ...byHand, stepDb: v.optional(between(0.5, 6, 'dB'), 3) }),
  step('wheels', { ...byHand, stepDb: v.optional(between(0.5, 6, 'dB'), 1.5) }),
  step('paired-comparison', { ...selfFitting, comparisons: v.optional(whole(1, 100), 25) }),
  step('digits', {
    conditions: names(1, 12),
    order,
    repeats,
    triplets: v.optional(whole(5, 60), 24),
    practice: v.optional(whole(0, 24), 4),
    startSnrDb: v.optional(between(-30, 20, 'dB'), -10),
    levelDbSpl: v.optional(between(40, 80, 'dB SPL'), 65),
    files: v.optional(described(listOf(soundFile, 10, 10), 'Your own digits, from 0 to 9.')),
  }),
  step('sentences', {
    conditions: names(1, 12),
    scenes: scenes('cafe'),
    order,
    count: v.optional(described(whole(1, 100), 'For each condition in each scene.'), 5),
    sentences: v.optional(listOf(v.strictObject({ file: soundFile, text: line }), 1, 1000)),
  }),
  step('preference', {
    conditions: names(2, 8),
    scenes: scenes('quiet'),
    repeats,
    forced: v.optional(described(v.boolean(), 'Leaves out "No preference".'), false),
  }),
  step('mushra', {
    reference: name,
    conditions: names(1, 9),
    anchors: v.optional(listOf(v.picklist(['low-pass', 'clipped']), 0, 2), ['low-pass', 'clipped']),
    scenes: scenes('quiet'),
    repeats,
  }),
] as const;

export const stepOrBlock = v.variant('type', [
  ...STEPS,
  v.strictObject({
    type: v.literal('block'),
    order,
    steps: listOf(v.variant('type', STEPS), 1, 12),
  }),
]);

export type Step = v.InferOutput<(typeof STEPS)[number]>;
export type StepOf<Type extends Step['type']> = Extract<Step, { type: Type }>;
export type Question = v.InferOutput<typeof questionSchema>;
export type FittingSpec = v.InferOutput<typeof fittingSpec>;
export type Order = v.InferOutput<typeof order>;
