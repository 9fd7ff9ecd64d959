// What is given up, one stage at a time, on a device that cannot keep up. Only the stages named here
// can go: the aid, the loss, the guard and the limiter always run.
import { RANGES, type Settings } from '../formats/settings.ts';
import { denoisingOf } from './denoising/methods.ts';
import type { Source } from './scenes.ts';

/** Costliest first. The microphone's meter needs the displays' analysis, and its rate is the device's. */
const APPLIES = {
  // The Wiener filter runs whether or not it is heard, so it costs nothing more.
  denoiser: (settings: Settings, source: Source) =>
    !['none', 'wiener'].includes(denoisingOf(settings, source).method),
  displays: (_: Settings, source: Source) => source.kind !== 'microphone',
  treble: (_: Settings, source: Source, rateHz: number) =>
    source.kind !== 'microphone' && rateHz > RATE_WITHOUT_TREBLE_HZ,
};
export type SheddableStage = keyof typeof APPLIES;
export const RATE_WITHOUT_TREBLE_HZ = 24000;

/** A cross-fade nearly doubles the work for a moment, so a load above this already crackles. */
const MOST_LOAD = 0.7;
/** Reports come every 0.1 s. A passing stall is not a slow device. */
const PATIENCE_REPORTS = 20;
/** The noise that a denoiser held down comes back no faster than the volume can rise. */
const STRENGTH_STEP_DB = 2;
const FULL_STRENGTH_DB = RANGES.strengthDb[1];

export interface Shedding {
  stages: SheddableStage[];
  /** Nothing is left to give up, and it is still too slow. */
  exhausted: boolean;
  /** Overloaded reports, less the others since. */
  strain: number;
  /** The denoiser's strength is eased to zero, the Wiener filter takes over, and it is eased back. */
  mostStrengthDb: number;
  wiener: boolean;
}

export const NOTHING_SHED: Shedding = {
  stages: [],
  exhausted: false,
  strain: 0,
  mostStrengthDb: FULL_STRENGTH_DB,
  wiener: false,
};

/** The state after one report of the audio thread's load. */
export function afterReport(
  now: Shedding,
  load: number,
  playing: { settings: Settings; source: Source; rateHz: number },
): Shedding {
  const { settings, source, rateHz } = playing;
  if (now.stages.includes('denoiser') && !now.wiener) {
    const db = Math.min(now.mostStrengthDb, settings.strengthDb) - STRENGTH_STEP_DB;
    // The engine gets two reports' time to reach zero.
    return { ...now, mostStrengthDb: db, wiener: db <= -2 * STRENGTH_STEP_DB };
  }
  const mostStrengthDb = Math.min(now.mostStrengthDb + STRENGTH_STEP_DB, FULL_STRENGTH_DB);
  const strain = Math.min(Math.max(now.strain + (load > MOST_LOAD ? 1 : -1), 0), PATIENCE_REPORTS);
  const next = { ...now, mostStrengthDb, strain, exhausted: now.exhausted && strain > 0 };
  if (strain < PATIENCE_REPORTS) return next;
  const stage = (Object.keys(APPLIES) as SheddableStage[]).find(
    (name) => !now.stages.includes(name) && APPLIES[name](settings, source, rateHz),
  );
  return stage
    ? { ...next, strain: 0, stages: [...now.stages, stage] }
    : { ...next, exhausted: true };
}

/** The settings that the engine gets. */
export function lightened(
  settings: Settings,
  { mostStrengthDb, wiener }: Pick<Shedding, 'mostStrengthDb' | 'wiener'>,
): Settings {
  const strengthDb = Math.min(settings.strengthDb, Math.max(mostStrengthDb, 0));
  const denoised = !!settings.ownModel || settings.denoiser !== 'none';
  return {
    ...settings,
    strengthDb,
    ...(wiener && denoised && { denoiser: 'wiener', ownModel: undefined }),
  };
}
