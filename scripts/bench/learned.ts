// The shipped learned predictor on the page's own scenes, which it was not trained on: how near it
// comes to the meter, and what it costs.
import { DEFAULT_SETTINGS, MODES, type Settings } from '../../web/formats/settings.ts';
import { modelsFor } from '../../web/node/models.ts';
import { learnedScore } from '../../web/runtime/learned/measure.ts';
import { Predictor } from '../../web/runtime/predictor.ts';
import { recordingOf, secondsOf } from '../../web/runtime/recording.ts';
import { SCENES } from '../../web/runtime/scenes.ts';
import { Stage } from '../../web/runtime/stage.ts';
import { core, shipped } from '../../tests/web/support.ts';

const SCENE = { kind: 'scene' } as const;
const models = modelsFor({});
const predictor = new Predictor(core, new Stage(core, 48000, shipped), () =>
  Promise.reject(new Error('No scene here has a denoiser.')),
);

const rows: Record<string, Record<string, string>> = {};
const [errors, costs]: [number[], number[]] = [[], []];
for (const scene of ['quiet', 'classroom', 'cafe', 'street', 'dinner', 'booth'] as const) {
  for (const mode of MODES) {
    const settings: Settings = { ...DEFAULT_SETTINGS, ...SCENES[scene].defaults, scene, mode };
    const meter = await predictor.predict(settings, SCENE);
    const sounds = await predictor.atEars(settings, SCENE);
    if (typeof meter === 'string' || typeof sounds === 'string') throw new Error(scene);
    const started = process.cpuUsage();
    const [learned = NaN] = await learnedScore(core, { ...sounds, reference: undefined }, models);
    const { user, system } = process.cpuUsage(started);
    costs.push((user + system) / 1000 / secondsOf(recordingOf(sounds.processed)));
    errors.push(learned - meter.percent);
    (rows[scene] ??= {})[mode] = `${learned.toFixed(0)} / ${meter.percent.toFixed(0)}`;
  }
}
console.log('Words understood, learned / meter:');
console.table(rows);
console.log(`RMSE: ${(Math.hypot(...errors) / Math.sqrt(errors.length)).toFixed(1)} points`);
const msASecond = costs.toSorted((a, b) => a - b)[costs.length / 2] ?? NaN;
console.log(`CPU, two ears at 48 kHz: ${msASecond.toFixed(1)} ms a second (median)`);
