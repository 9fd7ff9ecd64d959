// Keeps the detail view up to date, while it is open and the meters have nothing left to do.
import { effect, signal } from '@preact/signals';
import { type Mode, MODES, type Settings } from '../formats/settings.ts';
import type { Measured } from '../runtime/assessor.ts';
import { Latest } from '../runtime/latest.ts';
import { mainMetricsOf, WORDS } from '../runtime/measures.ts';
import type { NoPrediction, Playback } from '../runtime/predictor.ts';
import { SCENES } from '../runtime/scenes.ts';
import { analyst, helpsOutdated, playback } from './analysis.ts';
import { core, settings, showError } from './state.ts';

export const CURVE_SNRS_DB = [-10, -5, 0, 5, 10, 15, 20];

/** The meter's own figure has ceilings that `words` lacks, and two would only confuse. */
export const MEASURES = mainMetricsOf(core).filter(({ name }) => name !== WORDS);

/** The measures go a few at a time, so that the meters never wait long. Those after the simulator
 * go together, so that it runs once. */
const TURNS = [
  ...MEASURES.filter(({ hasOwnEar }) => hasOwnEar).map(({ name }) => [name]),
  MEASURES.filter(({ hasOwnEar }) => !hasOwnEar).map(({ name }) => name),
];

export const detailsOpen = signal(false);
export const detailsBusy = signal(false);
/** The chosen mode's values so far. */
export const measured = signal<Measured | NoPrediction>({});
/** Each mode's percentage of words at `CURVE_SNRS_DB`, so far. */
export const curves = signal<Partial<Record<Mode, number[]>>>({});

export const hasCurves = (now: Settings, from?: Playback): boolean =>
  from?.kind === 'scene' && now.noise !== 'none' && !SCENES[now.scene].sound;

async function traceCurves(now: Settings, from: Playback, stale: () => boolean): Promise<void> {
  for (const snrDb of CURVE_SNRS_DB) {
    for (const mode of MODES) {
      const outcome = await analyst.predictUntilOvertaken({ ...now, mode, snrDb }, from);
      if (!outcome || stale()) return;
      if (typeof outcome === 'string') continue;
      curves.value = {
        ...curves.peek(),
        [mode]: [...(curves.peek()[mode] ?? []), outcome.percent],
      };
    }
  }
}

async function fillTable(now: Settings, from: Playback, stale: () => boolean): Promise<void> {
  const values: Measured = {};
  for (const names of TURNS) {
    const result = await analyst.measure(now, from, names);
    if (stale()) return;
    if (typeof result === 'string') return void (measured.value = result);
    measured.value = { ...Object.assign(values, result) };
  }
}

const jobs = new Latest(showError);

effect(() => {
  const [now, from] = [settings.value, playback.value];
  const due = detailsOpen.value && !helpsOutdated.value;
  [measured.value, curves.value, detailsBusy.value] = [{}, {}, !!from];
  // An empty job too, since it tells the running one to stop.
  void jobs.run(async (stale) => {
    if (!due || !from) return;
    await Promise.all([
      hasCurves(now, from) && traceCurves(now, from, stale),
      fillTable(now, from, stale),
    ]);
    if (!stale()) detailsBusy.value = false;
  });
});
