import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { HUBER_SETTINGS } from '../../../web/formats/fitting.ts';
import type * as Api from '../../../web/node/api.ts';
import { render } from '../../../web/runtime/render.ts';
import { prescribe, presetNamed } from '../../../web/runtime/tables.ts';
import { core, left, shipped, speech } from '../support.ts';
import { workspace } from './workspace.ts';

const { metrics, score, scoreWithModels, sii } = (await import(
  pathToFileURL(resolve('dist/api/index.js')).href
)) as typeof Api;
const { path, run, put } = workspace();
const talk = await speech(32000, 3);
const [cafe = new Float32Array()] = await shipped('cafe', 32000);
const noisy = (gain: number) => ({
  ...talk,
  channels: [core.mixed([left(talk), cafe.slice(0, left(talk).length)], [1, gain])],
});

test('every metric is documented and declared, and orders speech in a café by its SNR', () => {
  const manual = readFileSync('docs/measures.md', 'utf8');
  assert.match(readFileSync('dist/types/node/api.d.ts', 'utf8'), /declare function score\(/);
  const scores = [3, 1, 0.2].map((gain) =>
    score(noisy(gain), { reference: talk, metrics: ['all'] }),
  );
  for (const { name, group, isDistance } of metrics) {
    assert.ok(manual.includes(`\`${name}\``), name);
    const [worst = NaN, middle = NaN, best = NaN] = scores.map(
      (values) => (isDistance || group === 'loudness' ? -1 : 1) * (values[name] ?? NaN),
    );
    assert.ok(worst < middle && middle < best, `${name}: ${worst}, ${middle}, ${best}`);
  }
});

test("of Huber's five settings, the 2 kHz cut-off has the lowest quality", async () => {
  const flat = prescribe(core, 'half-gain', presetNamed(core, 'normal'));
  const scores = [];
  for (const lowering of HUBER_SETTINGS) {
    const lowered = await render(core, talk, {
      fitting: { ...flat, lowering },
      pascalsPerUnit: 0.5,
    });
    scores.push(score(lowered, { reference: talk, metrics: ['psm', 'qc', 'hasqi'] }));
  }
  for (const name of ['psm', 'qc', 'hasqi']) {
    const values: number[] = scores.map((row) => row[name] ?? NaN);
    assert.equal(HUBER_SETTINGS[values.indexOf(Math.min(...values))]?.cutoffHz, 2000, name);
  }
});

test('a long file, read from disk in pieces, scores as its samples do in memory', async () => {
  const lasting = (x: Float32Array) =>
    new Float32Array(2_100_001).map((_, i) => x[i % x.length] ?? 0);
  const reference = { ...talk, channels: [lasting(left(talk))] };
  const sound = { ...talk, channels: [2, 1].map((gain) => lasting(left(noisy(gain)))) };
  await put('reference.wav', reference);
  await put('sound.wav', sound);
  const { stdout } = run('score sound.wav --reference reference.wav --metric stoi,loudness --json');
  assert.deepEqual(JSON.parse(stdout), score(sound, { reference, metrics: ['stoi', 'loudness'] }));
});

test('the better ear of a distance is the lower, and narrowband sound is taken at 8 kHz', () => {
  const uneven = { ...talk, channels: [left(noisy(3)), left(noisy(0.2))] };
  const options = { reference: talk, metrics: ['llr', 'ncm'], fullScaleDbSpl: 90 };
  assert.deepEqual(score(uneven, options), score(noisy(0.2), options));
  const narrow = { rateHz: 8000, channels: [Array.from(core.resampled(left(talk), 32000, 8000))] };
  assert.ok((score(narrow, options).ncm ?? 0) > 0.999);
});

test('one file as both inputs gets its note once, and some measures need no reference', async () => {
  await put('faulty.wav', { ...talk, channels: [left(talk).with(5, NaN)] });
  assert.equal(
    run('score faulty.wav --reference faulty.wav --metric stoi').stderr.match(/NaN/g)?.length,
    1,
  );
  const alone = Object.keys(
    JSON.parse(run('score faulty.wav --metric all --json').stdout) as object,
  );
  assert.deepEqual(alone, ['srmr', 'sii-estimated', 'loudness', 'loudness-phon']);
});

test('the SII of spectrum levels is that of the standard', () => {
  const repeat = (value: number, count: number) => Array<number>(count).fill(value);
  const found = sii(
    [90, 5, ...repeat(40, 12), ...repeat(-10, 4)],
    [10, -10, -10, 75, ...repeat(-10, 10), ...repeat(10, 4)],
    [90, ...repeat(0, 17)],
  );
  assert.equal(found.toFixed(3), '0.445');
});

test('bad input throws its cause', () => {
  const silence = { ...talk, channels: [new Float32Array(64000)] };
  const short = { ...talk, channels: [left(talk).slice(9000, 13000)] };
  assert.throws(() => score(talk), /without the clean speech/);
  assert.throws(() => score(talk, { reference: silence, metrics: ['psm'] }), /reference is silent/);
  assert.throws(() => score(short, { metrics: ['srmr'] }), /too short/);
  assert.throws(() => score(talk, { metrics: ['pesq'] }), /licence/);
  assert.throws(() => score({ ...talk, rateHz: 0 }), /rateHz must be from/);
  assert.throws(() => score({ ...talk, channels: [[1], [1, 2]] }), /one length/);
  assert.throws(
    () => score(talk, { metric: 'srmr' } as Api.ScoreOptions),
    /metric is not an option/,
  );
  assert.throws(() => sii([1], [1], [1]), /18 levels/);
});

test('`scoreWithModels` agrees with `score`, and a missing recogniser spoils no later call', async () => {
  const options = { reference: talk, recogniser: path('empty') };
  await assert.rejects(
    scoreWithModels(talk, { ...options, metrics: ['asr-words'] }),
    /no such file/,
  );
  assert.deepEqual(await scoreWithModels(noisy(1), options), score(noisy(1), { reference: talk }));
});
