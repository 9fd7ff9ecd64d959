// The three ways of fitting oneself. Later steps use the last repeat's fitting, by the step's id.
import type { Goldilocks } from '#core';
import type { EarFitting, Fitting } from '../../formats/fitting.ts';
import type { StepOf } from '../../formats/trial/steps.ts';
import { prescribe } from '../../runtime/tables.ts';
import type { Asking, Control, Setting } from '../procedure/tasks.ts';
import { curveOf, isMethod, USUAL_PRESCRIPTION, type Visit } from '../procedure/visit.ts';

type ByHand = StepOf<'goldilocks' | 'wheels'>;
type Change = (ear: EarFitting) => EarFitting;

function bothEars(start: Fitting, change: Change): Fitting {
  return { ...start, left: change(start.left), right: change(start.right) };
}

function* repeatedly(
  visit: Visit,
  step: ByHand | StepOf<'paired-comparison'>,
  fit: (start: Fitting, repeat: number) => Asking<Fitting>,
): Asking {
  const { core, listener } = visit;
  const start = yield* visit.fitting(step.start);
  const prescription =
    listener &&
    (isMethod(core, step.start) ? start : prescribe(core, USUAL_PRESCRIPTION, listener));
  for (let repeat = 1; repeat <= step.repeats; repeat++) {
    const chosen = yield* fit(start, repeat);
    const gainsDb = {
      chosen: curveOf(core, visit.capped(chosen)),
      start: curveOf(core, visit.capped(start)),
      prescribed: prescription && curveOf(core, prescription),
    };
    visit.note({
      kind: 'fitting',
      scene: step.scene,
      repeat,
      gainsDb,
      ...visit.fittingRow(chosen),
    });
    visit.fittings.set(step.id, visit.capped(chosen));
  }
}

/** Each stage offers some of the controls; the last offers them all. */
function byHand(
  visit: Visit,
  step: ByHand,
  stages: Control[][],
  change: (ear: EarFitting, setting: Setting) => EarFitting,
): Asking {
  const { stepDb, rangeDb, roveDb } = step;
  const material = visit.scene(step.scene);
  return repeatedly(visit, step, function* (start, repeat) {
    const fittingAt = (at: Setting) => bothEars(start, (ear) => change(ear, at));
    const soundAt = (at: Setting) => visit.sound(material, { fitting: fittingAt(at) });
    const reach = Math.floor(roveDb / stepDb);
    let setting: Setting = { loudness: 0, fullness: 0, crispness: 0, tilt: 0 };
    for (const item of stages.at(-1) ?? []) {
      setting[item] = stepDb * (visit.draws.below(2 * reach + 1) - reach);
      visit.note({ kind: 'setting', repeat, trial: 0, item, value: setting[item] });
    }
    for (const [i, controls] of stages.entries()) {
      const place: [number, number] = [
        (repeat - 1) * stages.length + i + 1,
        step.repeats * stages.length,
      ];
      setting = yield* visit.ask('adjust', {
        controls,
        setting,
        stepDb,
        rangeDb,
        soundAt,
        repeat,
        place,
      });
      for (const item of controls)
        visit.note({ kind: 'setting', repeat, trial: i + 1, item, value: setting[item] });
    }
    return fittingAt(setting);
  });
}

export function goldilocks(visit: Visit, step: StepOf<'goldilocks'>): Asking {
  const all: Control[] = ['loudness', 'fullness', 'crispness'];
  const stages = [...all.map((control) => [control]), all];
  return byHand(visit, step, stages, (ear, setting) => visit.core.withGoldilocks(ear, setting));
}

export function wheels(visit: Visit, step: StepOf<'wheels'>): Asking {
  return byHand(visit, step, [['loudness', 'tilt']], (ear, at) => visit.core.withWheels(ear, at));
}

const LETTERS = { first: 'A', second: 'B', neither: 'neither' };

export function pairedComparison(visit: Visit, step: StepOf<'paired-comparison'>): Asking {
  const { core } = visit;
  const material = visit.scene(step.scene);
  const listed = ({ loudness, fullness, crispness }: Goldilocks) =>
    [loudness, fullness, crispness].join(' ');
  return repeatedly(visit, step, function* (start, repeat) {
    const fittingAt = (at: Goldilocks) => bothEars(start, (ear) => core.withGoldilocks(ear, at));
    const soundAt = (at: Goldilocks) => visit.sound(material, { fitting: fittingAt(at) });
    const search = new core.PreferenceSearch(start, ...visit.caps, visit.draws.seed());
    try {
      for (let trial = 1; trial <= step.comparisons; trial++) {
        const { first, second } = search.pair();
        const choice = yield* visit.ask('choose', {
          sounds: [soundAt(first), soundAt(second)],
          forced: false,
          repeat,
          place: [(repeat - 1) * step.comparisons + trial, step.repeats * step.comparisons],
        });
        search.answer(core.Choice[choice]);
        const stimulus = `A ${listed(first)}, B ${listed(second)}`;
        visit.note({ kind: 'comparison', repeat, trial, stimulus, response: LETTERS[choice] });
      }
      const estimate = search.estimate();
      for (const [item, db] of Object.entries(estimate))
        visit.note({ kind: 'setting', repeat, trial: 1, item, value: Math.round(10 * db) / 10 });
      return fittingAt(estimate);
    } finally {
      search.delete();
    }
  });
}
