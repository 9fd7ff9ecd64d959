// What a study asks of a participant, one task at a time. The page and the pilot both answer these.
import type { Fitting } from '../../formats/fitting.ts';
import type { Listener } from '../../formats/listener.ts';
import type { Question, Step } from '../../formats/trial/steps.ts';
import type { Scene, Sound } from '../sound/material.ts';

export type Control = 'loudness' | 'fullness' | 'crispness' | 'tilt';
/** In dB from the start. */
export type Setting = Record<Control, number>;
export type Reply = string | number | string[] | null;

interface Kinds {
  consent: [object, true];
  /** Answered by whatever keeps the results. */
  enrol: [object, { order: number; balanced: boolean }];
  /** Answered by running DHASP. The answer is kept, so that a reload hears the same fitting. */
  optimise: [{ method: string; listener: Listener; scene: Scene }, Fitting];
  instruction: [object, true];
  removeAids: [object, 'removed' | 'none'];
  audiogram: [{ optional: boolean }, Listener | null];
  questionnaire: [{ questions: Question[] }, Reply[]];
  level: [{ sound: Sound }, { trimDb: number; comfortable: boolean }];
  /** Which of three, from 1. */
  headphones: [{ sound: Sound }, number];
  adjust: [
    {
      controls: Control[];
      setting: Setting;
      stepDb: number;
      rangeDb: number;
      soundAt: (setting: Setting) => Sound;
    },
    Setting,
  ];
  choose: [{ sounds: [Sound, Sound]; forced: boolean }, 'first' | 'second' | 'neither'];
  digits: [{ sound: Sound }, string];
  sentence: [{ sound: Sound; said: string }, string];
  rate: [{ reference: Sound; sounds: Sound[] }, number[]];
}

export type TaskKind = keyof Kinds;
export type TaskFields<Kind extends TaskKind> = Kinds[Kind][0] & {
  /** Which of how many, from 1. */
  place?: [number, number];
  repeat?: number;
  practice?: boolean;
};
export type Task<Kind extends TaskKind = TaskKind> = {
  [K in Kind]: { kind: K; step: Step } & TaskFields<K>;
}[Kind];
export type Answer<Kind extends TaskKind = TaskKind> = Kinds[Kind][1];

/** Part of a study: it yields tasks, and is resumed with their answers. */
export type Asking<Outcome = void> = Generator<Task, Outcome, Answer>;

/** The level slider's range, and where it starts. It never goes above the level with headroom. */
export const TRIM_DB = { least: -24, start: -6, most: 0 };
