import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { fromFragment, toFragment } from '../../../web/formats/link.ts';
import {
  DEFAULT_SETTINGS,
  type SettingName,
  type Settings,
} from '../../../web/formats/settings.ts';

const names = { presets: ['N3', 'S2'], prescriptions: ['nal-r', 'camfit'] };
const ear = {
  frequenciesHz: [500, 4000],
  levelsDbHl: [30, 72.5],
  airBoneGapsDb: [20, 0],
  noResponseHz: [4000],
};
const gains = { frequenciesHz: [500, 4000], gainsDb: [3.5, 20] };
const unusual: Settings = {
  ...DEFAULT_SETTINGS,
  mode: 'aided',
  levelMatched: true,
  listener: { left: ear, right: { frequenciesHz: [1000], levelsDbHl: [-10] } },
  snrDb: -2.5,
  azimuthDegrees: -135,
  fittingB: { origin: 'edited', gains: { left: gains, right: gains } },
  lowering: { kind: 'composition', cutoffHz: 2500, ratio: 2 },
  maxOutputDbSpl: 100,
};

test('a link restores every setting', async () => {
  assert.deepEqual(await fromFragment(`#${await toFragment(unusual)}`, names), {
    settings: unusual,
    dropped: [],
  });
});

test('a link of version 1 keeps opening', async () => {
  const link =
    'v=1&mode=aided&levelMatched=true&listener=~eJxtzbEKwjAURuF3-eer3FaLkFEKdnYNGVq51UBIaq7tYMm7i527H76zIsj4gVkxZnnPEh9etPvC2IaZzszsCEEWCdoOXYCxJ6ZLfWwcoff5mqLc-knbAcbWTP86prvolKLK5mxGIWT_fO2Oqp3JoWJXyg9YbzHg&tinnitus=none&tinnitusEar=both&tinnitusHz=6000&tinnitusDbSpl=38&scene=cafe&voice=higher&noise=cafe&levelDbSpl=65&snrDb=-2.5&distanceM=1&azimuthDegrees=-135&reverbSeconds=0.6&device=aids&remoteMicrophone=false&denoiser=none&strengthDb=20&backend=auto&slot=fittingA&fittingA=nal-r&fittingB=~eJyrVsovykzPzFOyUkpNySxJTVHSUUpPzMwrVrKqVspJTSsB0WlFqYWlqXnJmanFHlVKVtGmBgY6JgYGBrFQtS5JSlbRxnqmOkYGsbU6SkWZ6Rmk66utBQBoLCvx&speed=fast&lowering=~eJyrVsrOzEtRslJKzs8tyC_OLMnMz1PSUUouLclPS_OoUrIyMjUw0FEqSizJzFeyMqoFAJIQD8o&maxOutputDbSpl=100&end';
  assert.deepEqual(await fromFragment(link, names), { settings: unusual, dropped: [] });
});

test('a damaged value loses only itself', async () => {
  const link = (await toFragment(unusual))
    .replace('scene=cafe', 'scene=%3Cb%3E')
    .replace('levelDbSpl=65', 'levelDbSpl=200')
    .replace('fittingA=nal-r', 'fittingA=constructor')
    .replace(/(listener=~.{9})./, '$1!');
  const { settings, dropped } = await fromFragment(link, names);
  assert.deepEqual(dropped, ['listener', 'scene', 'levelDbSpl', 'fittingA']);
  assert.deepEqual(settings, { ...unusual, listener: 'N3' });
});

test('a link that is cut short anywhere opens, and never with a wrong value', async () => {
  const link = await toFragment(unusual);
  for (let length = 1; length < link.length; length++) {
    const { settings, dropped, refused } = await fromFragment(link.slice(0, length), names);
    for (const key of Object.keys(settings) as SettingName[]) {
      assert.deepEqual(
        settings[key],
        ((refused ?? dropped.includes(key)) ? DEFAULT_SETTINGS : unusual)[key],
        `${key} at ${length}`,
      );
    }
  }
});

test('a newer, foreign or oversized link gives the defaults and says why', async () => {
  const refusal = async (link: string) => {
    const { settings, refused } = await fromFragment(link, names);
    assert.deepEqual(settings, DEFAULT_SETTINGS);
    return refused;
  };
  assert.equal(await refusal('v=2&scene=street'), 'newer');
  assert.equal(await refusal('%%%'), 'unreadable');
  assert.equal(await refusal(`v=1&listener=~${'A'.repeat(9000)}`), 'unreadable');
  assert.equal(await refusal(''), undefined);
});

test('a link that unpacks to millions of faults loses only that setting', async () => {
  const packed = deflateSync(`{"left":{"frequenciesHz":[${'0,'.repeat(2.5e6)}0]}}`);
  const link = `v=1&scene=street&listener=~${packed.toString('base64url')}&end`;
  const { settings, dropped } = await fromFragment(link, names);
  assert.deepEqual([settings.scene, dropped.includes('listener')], ['street', true]);
});

test('the user’s own model neither leaves in a link nor arrives in one', async () => {
  const ownModel = { name: 'mine.onnx', url: 'blob:mine', kind: 'mask', channels: 1 } as const;
  const link = await toFragment({ ...unusual, ownModel });
  assert.equal(link, await toFragment(unusual));
  const { settings } = await fromFragment(link.replace('&end', '&ownModel=x&end'), names);
  assert.deepEqual(settings, unusual);
});
