// Keeps the predictions up to date: the chosen mode's words first, then the other modes', then its
// quality, then what would help.
import { computed, effect, signal } from '@preact/signals';
import { proxy, type Remote } from 'comlink';
import { type Mode, MODES, RANGES, type Settings } from '../formats/settings.ts';
import type { AnalysisWorker } from '../runtime/analysis-worker.ts';
import type { Impression } from '../runtime/assessor.ts';
import { Latest } from '../runtime/latest.ts';
import type { Estimated } from '../runtime/learned/in-page.ts';
import type { NoPrediction, Playback, Prediction } from '../runtime/predictor.ts';
import type { Source } from '../runtime/scenes.ts';
import { startWorker } from '../runtime/workers.ts';
import { coreModule, settings, showError, sounds, source } from './state.ts';
import type { text } from './text.ts';

export type Outcome = Prediction | Estimated | 'failed';

export interface Help {
  name: keyof typeof text.helps.options;
  changes: Partial<Settings>;
  points: number;
}

let settingUp: Promise<void> | undefined;
/** Usable once `ready` has resolved. */
export let analyst: Remote<AnalysisWorker>;

/** A worker that could not be loaded is replaced, for the next caller to try. */
export function ready(): Promise<void> {
  return (settingUp ??= setUp());
}

async function setUp(): Promise<void> {
  const worker = startWorker<AnalysisWorker>('analysis-worker');
  analyst = worker.api;
  try {
    await Promise.race([worker.failed, analyst.setUp(coreModule, proxy(sounds.decode))]);
  } catch (error) {
    worker.terminate();
    settingUp = undefined;
    throw error;
  }
}

export const outcomes = signal<Partial<Record<Mode, Outcome>>>({});
/** The modes whose outcome is still that of earlier settings. */
export const outdated = signal<readonly Mode[]>(MODES);
/** The chosen mode's. */
export const impression = signal<Impression | NoPrediction | 'failed' | undefined>(undefined);
export const impressionOutdated = signal(true);
export const helps = signal<
  { fromPercent: number; options: Help[] } | 'unavailable' | 'failed' | undefined
>(undefined);
export const helpsOutdated = signal(true);
/** The optimiser has the worker to itself, and asks for the predictions that it wants. */
export const optimising = signal(false);

const SCENE: Playback = { kind: 'scene' };
export const playback = computed<Playback | undefined>(() => {
  const now = source.value;
  return now.kind === 'microphone' ? undefined : now.kind === 'file' ? now : SCENE;
});

/** A file has no clean version, so it needs the learned predictor, or else is taken to be clean. */
export const learned = signal<'loading' | 'loaded' | 'notLoaded' | undefined>(undefined);

/** For a file, unless it is there or on its way. */
async function loadLearned(from: Source): Promise<void> {
  if (from.kind !== 'file' || (learned.peek() ?? 'notLoaded') !== 'notLoaded') return;
  learned.value = 'loading';
  learned.value = await ready()
    .then(() => analyst.loadLearned())
    .then(
      () => 'loaded' as const,
      () => 'notLoaded' as const,
    );
}

const isEstimated = (from: Playback) => from.kind === 'file' && learned.peek() === 'loaded';

export async function predict(of: Settings, from: Playback): Promise<Prediction | Estimated> {
  await ready();
  return isEstimated(from) ? analyst.estimate(of, from) : analyst.predict(of, from);
}

export function publish(mode: Mode, outcome: Outcome): void {
  outcomes.value = { ...outcomes.peek(), [mode]: outcome };
  outdated.value = outdated.peek().filter((other) => other !== mode);
}

function remedies(now: Settings): Omit<Help, 'points'>[] {
  const aided = now.mode === 'aided';
  const all: [Help['name'], boolean, Partial<Settings>][] = [
    [
      'closer',
      now.distanceM > RANGES.distanceM[0],
      { distanceM: Math.max(RANGES.distanceM[0], Math.round(5 * now.distanceM) / 10) },
    ],
    ['quieter', now.noise !== 'none' && now.snrDb <= RANGES.snrDb[1], { snrDb: now.snrDb + 6 }],
    ['aids', !aided, { mode: 'aided', device: 'aids', remoteMicrophone: false }],
    [
      'remote',
      !(aided && now.remoteMicrophone),
      { mode: 'aided', device: 'aids', remoteMicrophone: true },
    ],
  ];
  return all
    .filter(([, applies]) => applies)
    .map(([name, , changes]) => ({ name, changes: { mode: now.mode, ...changes } }));
}

async function rankHelps(now: Settings, from: Playback, stale: () => boolean): Promise<void> {
  if (from.kind !== 'scene') return void (helps.value = 'unavailable');
  const start: Settings = now.mode === 'typical' ? { ...now, mode: 'loss' } : now;
  const before = await analyst.predictUntilOvertaken(start, from);
  if (!before || stale()) return;
  if (typeof before === 'string') return void (helps.value = 'unavailable');
  const options: Help[] = [];
  for (const remedy of remedies(start)) {
    const after = await analyst.predictUntilOvertaken({ ...start, ...remedy.changes }, from);
    if (!after || stale()) return;
    if (typeof after !== 'string')
      options.push({ ...remedy, points: Math.round(after.percent) - Math.round(before.percent) });
  }
  helps.value = {
    fromPercent: before.percent,
    options: options.sort((a, b) => b.points - a.points),
  };
}

const jobs = new Latest((error) => {
  for (const mode of outdated.peek()) publish(mode, 'failed');
  if (impressionOutdated.peek()) impression.value = 'failed';
  helps.value = 'failed';
  showError(error);
});
const retries = signal(0);

export function predictAgain(): void {
  void loadLearned(source.peek());
  if (helps.peek() === 'failed') retries.value++;
}

export function keepPredicting(): void {
  addEventListener('online', predictAgain);
  source.subscribe((from) => void loadLearned(from));
  effect(() => {
    const [now, wanted] = [settings.value, playback.value, retries.value];
    const waiting = wanted?.kind === 'file' && (learned.value ?? 'loading') === 'loading';
    const from = waiting ? undefined : wanted;
    if (settingUp) void analyst.overtake();
    helpsOutdated.value = true;
    impressionOutdated.value = true;
    if (optimising.value) return;
    outdated.value = MODES;
    if (!from) {
      outcomes.value = {};
      impression.value = undefined;
      helps.value = 'unavailable';
    }
    void jobs.run(async (stale) => {
      if (!from) return;
      await ready();
      for (const mode of new Set([now.mode, ...MODES])) {
        const outcome = await analyst[isEstimated(from) ? 'estimate' : 'predictUntilOvertaken'](
          { ...now, mode },
          from,
        );
        if (!outcome || stale() || optimising.peek()) return;
        publish(mode, outcome);
      }
      const heard = await analyst.impression(now, from);
      if (stale() || optimising.peek()) return;
      [impression.value, impressionOutdated.value] = [heard, false];
      await rankHelps(now, from, stale);
      if (!stale() && !optimising.peek()) helpsOutdated.value = false;
    });
  });
}
