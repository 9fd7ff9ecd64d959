import assert from 'node:assert/strict';
import { test } from 'node:test';
import { modelsFor } from '../../../web/node/models.ts';
import type { Samples } from '../../../web/runtime/audio.ts';
import { learnedScore } from '../../../web/runtime/learned/measure.ts';
import { render } from '../../../web/runtime/render.ts';
import { haspiOfEars } from '../../../web/runtime/score.ts';
import { prescribe, presetNamed } from '../../../web/runtime/tables.ts';
import { predictorModel, waveformModel } from '../onnx.ts';
import { core, left, levelDb, shipped, speech, tone } from '../support.ts';
import { workspace } from './workspace.ts';

const rateHz = 16000;
const models = modelsFor({});
const { run, put, write } = workspace();

const at = (dbSpl: number, x: Samples) =>
  core.mixed([x], [core.dbSplToPascals(dbSpl) / 10 ** (levelDb(x) / 20)]);
const talker = at(65, left(await speech(rateHz, 8)));
const sound = async (name: string) =>
  left({ rateHz, channels: await shipped(name, rateHz) }).subarray(0, talker.length);
const steady = await sound('steady');
const noisy = (snrDb: number) => core.mixed([talker, at(65 - snrDb, steady)], [1, 1]);

async function words(channels: Samples[], name = 'normal'): Promise<number> {
  const sounds = { processed: { rateHz, channels }, listener: presetNamed(core, name) };
  const [percent = NaN] = await learnedScore(core, { ...sounds, pascalsPerUnit: 1 }, models);
  return percent;
}

function assertFalling(found: number[]): void {
  assert.deepEqual(
    found,
    found.toSorted((a, b) => b - a),
  );
  assert.ok(Math.max(...found) > 90 && Math.min(...found) < 15, found.join());
}

test('the shipped predictor falls with SNR and with loss, and rises with a fitting', async () => {
  const bySnr = [];
  for (const snrDb of [20, 5, 0, -5, -10, -20]) bySnr.push(await words([noisy(snrDb)]));
  assertFalling(bySnr);
  const byLoss = [];
  for (const name of ['normal', 'N2', 'N3', 'N4', 'N7']) byLoss.push(await words([talker], name));
  assertFalling(byLoss);
  const fitting = prescribe(core, 'nal-r', presetNamed(core, 'N4'));
  const aided = await render(core, { rateHz, channels: [talker] }, { fitting, pascalsPerUnit: 1 });
  assert.ok((await words(aided.channels, 'N4')) > (await words([talker], 'N4')) + 20);
});

test('steady noise, crying, music, a tone, silence and inaudible speech get no words', async () => {
  const sounds = [steady, await sound('baby'), await sound('music'), left(tone(440, rateHz, 4))];
  for (const x of [...sounds.map((x) => at(65, x)), new Float32Array(rateHz), at(-10, talker)]) {
    const percent = await words([x]);
    assert.ok(percent < 5, `${percent}`);
  }
});

test('the page’s café, street and children, each whole and alone, get no words', async () => {
  for (const name of ['cafe', 'street', 'children'])
    assert.equal(await words([at(65, left({ rateHz, channels: await shipped(name, rateHz) }))]), 0);
});

test('a label’s ten correlations are 1 for a perfect copy, and all fall in noise', () => {
  const [perfect = [], inNoise = []] = [talker, noisy(0)].map((x) => {
    const [reference, processed] = [talker, x].map((one) => ({ rateHz, channels: [one] }));
    const sounds = { reference, processed: processed!, listener: presetNamed(core, 'normal') };
    return haspiOfEars(core, { ...sounds, pascalsPerUnit: 1 })[0]?.correlations;
  });
  assert.equal(perfect.length, 10);
  perfect.forEach((r, i) => assert.ok(r > 0.99 && Number(inNoise[i]) < 0.7, `${r}, ${inNoise[i]}`));
});

test('music scores 0, and score says why', async () => {
  await put('music.wav', { rateHz, channels: [await sound('music')] });
  const { stdout, stderr } = run('score music.wav --metric learned');
  assert.equal(stdout, 'learned 0.0000\n');
  assert.match(stderr, /No speech could be made out/);
});

test('the better ear counts, and pauses do not', async () => {
  const silence = new Float32Array(talker.length);
  const alone = await words([talker]);
  assert.ok(Math.abs((await words([noisy(-15), talker])) - alone) < 0.1);
  assert.ok((await words([talker, silence], 'one-deaf-ear')) < 5);
  assert.ok((await words([silence, talker], 'one-deaf-ear')) > 90);
  assert.ok(Math.abs((await words([Float32Array.from([...talker, ...silence])])) - alone) < 5);
  for (const seconds of [20, 70]) {
    const remark = new Float32Array(seconds * rateHz);
    remark.set(talker.subarray(0, 2 * rateHz), 9 * rateHz);
    const percent = await words([remark]);
    assert.ok(percent > 90, `${percent} in ${seconds} s`);
  }
});

test('score gives it with no reference, and runs a predictor of one’s own', async () => {
  await put('noisy.wav', { rateHz, channels: [noisy(0)] });
  const score = (options: string) =>
    (JSON.parse(run(`score noisy.wav ${options} --json`).stdout) as { learned: number }).learned;
  const expected = await words([noisy(0)], 'N2');
  assert.ok(
    Math.abs(score('--metric learned --listener N2 --full-scale 93.9794') - expected) < 0.1,
  );
  // This one gives its feature's greatest value.
  write('own.onnx', predictorModel('traits'));
  assert.equal(score('--predictor own.onnx --traits ssq=5,ghabp=42,dtt=-3'), 42);
});

test('a file that is no predictor, or lacks what it needs, is refused with the cause', async () => {
  const refused = (predictor: Uint8Array, cause: RegExp) => {
    const own = { ...models, predictor: () => Promise.resolve(predictor) };
    const listener = presetNamed(core, 'normal');
    const sounds = { processed: { rateHz, channels: [at(130, talker)] }, listener };
    return assert.rejects(learnedScore(core, { ...sounds, pascalsPerUnit: 1 }, own), cause);
  };
  await refused(new Uint8Array([1, 2, 3]), /cannot load the model/);
  await refused(waveformModel(), /not a predictor/);
  await refused(predictorModel('constructor'), /no feature "constructor"/);
  await refused(predictorModel('correlations'), /needs the clean speech/);
  await refused(predictorModel('levels'), /from 0 to 100/);
});
