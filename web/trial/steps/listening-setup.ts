// The comfortable level, and the headphone check.
import type { StepOf } from '../../formats/trial/steps.ts';
import { type Asking, TRIM_DB } from '../procedure/tasks.ts';
import { USUAL_PRESCRIPTION, type Visit } from '../procedure/visit.ts';
import { loudestDbSpl } from '../sound/inventory.ts';
import { SPEECH_DB_SPL } from '../sound/material.ts';

/** Milne et al. (2021): six trials, all to be right, and two attempts. */
const HUGGINS = { trials: 6, attempts: 2 };
/** White noise sounds louder than speech of the same level. */
const NOISE_BELOW_SPEECH_DB = 5;

/**
 * Someone with a loss sets the level through an aid. Set on unaided speech, it would already make
 * up for the loss, and the gain would come on top of that. A simulated loss is never turned up for:
 * its level is set on typical hearing, which the engine's guard then holds everything to.
 */
export function* level(visit: Visit, step: StepOf<'level'>): Asking {
  const { core, study, loss } = visit;
  const excessDb = Math.max(0, loudestDbSpl(core, study) - SPEECH_DB_SPL);
  const spec = step.fitting ?? (visit.listener ? USUAL_PRESCRIPTION : 'generic');
  const fitting = loss ? undefined : yield* visit.fitting(spec);
  visit.volumeDb = -excessDb;
  if (fitting) {
    const { maxGainDb, headroomDb } = study;
    visit.caps = [
      core.capAround(fitting.left, maxGainDb, headroomDb, excessDb),
      core.capAround(fitting.right, maxGainDb, headroomDb, excessDb),
    ];
    visit.volumeDb = core.volumeForOutputDb(Math.max(...visit.caps.map((c) => c.mostOutputDbSpl)));
  }
  const sound = { ...visit.sound(visit.scene(step.scene), { fitting }), loss: undefined };
  const { trimDb, comfortable } = yield* visit.ask('level', { sound });
  visit.volumeDb += Math.min(trimDb, TRIM_DB.most);
  visit.comfortable = { ...sound, volumeDb: visit.volumeDb };

  const response = comfortable ? 'comfortable' : 'too-quiet';
  const fullScale = Math.round(10 * (core.fullScaleDbSpl - visit.volumeDb)) / 10;
  visit.note({ kind: 'level', item: 'trim_db', response, value: trimDb });
  visit.note({ kind: 'level', item: 'full_scale_db_spl', value: fullScale });
  if (fitting) visit.note({ kind: 'condition', ...visit.fittingRow(fitting) });
}

/** It bypasses aid and loss, which would disturb the phases. A failure is noted, and no more. */
export function* headphones(visit: Visit): Asking {
  const { draws, caps, loss, study } = visit;
  const gainDb = loss ? 0 : Math.min(...caps.map((c) => c.mostSpeechGainDb)) - study.headroomDb;
  const levelDbSpl = SPEECH_DB_SPL + gainDb - NOISE_BELOW_SPEECH_DB;
  let [repeat, passed] = [0, false];
  while (!passed && repeat < HUGGINS.attempts) {
    repeat++;
    passed = true;
    const targets = draws.shuffled(Array.from({ length: HUGGINS.trials }, (_, i) => 1 + (i % 3)));
    for (const [i, target] of targets.entries()) {
      const material = { kind: 'huggins', target, seed: draws.seed(), levelDbSpl } as const;
      const sound = { ...visit.sound(material), loss: undefined, fitting: undefined };
      const trial = i + 1;
      const chosen = yield* visit.ask('headphones', {
        sound,
        repeat,
        place: [trial, HUGGINS.trials],
      });
      passed &&= chosen === target;
      const [stimulus, response, value] = [`${target}`, `${chosen}`, Number(chosen === target)];
      visit.note({ kind: 'headphones', repeat, trial, stimulus, response, value });
    }
  }
  visit.note({ kind: 'headphone-check', repeat, value: Number(passed) });
}
