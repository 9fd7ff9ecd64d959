import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { test } from 'node:test';
import { DEFAULT_SETTINGS, DENOISERS, type Settings } from '../../../web/formats/settings.ts';
import { shippedDenoiser } from '../../../web/node/denoisers.ts';
import { type Audio, channelAt, type Samples } from '../../../web/runtime/audio.ts';
import { type DenoiserName, denoisingOf } from '../../../web/runtime/denoising/methods.ts';
import { render } from '../../../web/runtime/render.ts';
import { mixLevelsOf, SCENES } from '../../../web/runtime/scenes.ts';
import { score } from '../../../web/runtime/score.ts';
import { Stage } from '../../../web/runtime/stage.ts';
import { prescribe, presetNamed } from '../../../web/runtime/tables.ts';
import { core, left, levelDb, shipped } from '../support.ts';

const NETWORKS = ['monaural', 'neural'] as const;
const SOURCE = { kind: 'scene' } as const;

/** The page's own scenes, whose voices and noises no network was trained on. In pascals. */
async function staged(scene: Settings['scene'], changes: Partial<Settings> = {}, rateHz = 16000) {
  const settings = { ...DEFAULT_SETTINGS, scene, ...SCENES[scene].defaults, ...changes };
  const deck = await new Stage(core, rateHz, shipped).deck(settings, SOURCE);
  const levels = mixLevelsOf(core, settings, SOURCE);
  const ears = (noiseDbSpl: number): Audio => ({
    rateHz,
    channels: core.mixLoops(deck, { ...levels, noiseDbSpl }, 4 * rateHz, rateHz).open,
  });
  return { noisy: ears(levels.noiseDbSpl), clean: ears(-100) };
}

const loaded = new Map(
  await Promise.all(
    DENOISERS.map(async (denoiser) => [denoiser, await shippedDenoiser(denoiser)] as const),
  ),
);

function through(name: DenoiserName, sound: Audio, strengthDb = DEFAULT_SETTINGS.strengthDb) {
  const denoiser = loaded.get(name);
  return render(core, sound, {
    denoiser: denoiser && { ...denoiser, strengthDb },
    pascalsPerUnit: 1,
  });
}

const mapped = (sound: Audio, change: (x: Samples) => Samples) => ({
  ...sound,
  channels: sound.channels.map(change),
});
const leftOnly = (sound: Audio) => ({ ...sound, channels: [left(sound)] });
const scored = (measure: string, reference: Audio, processed: Audio) =>
  score(core, measure, {
    reference,
    processed,
    listener: presetNamed(core, 'normal'),
    pascalsPerUnit: 1,
  });

for (const rateHz of [16000, 44100]) {
  test(`at ${rateHz} Hz the one-microphone network beats the Wiener filter in a café`, async () => {
    const { clean, noisy } = await staged('cafe', { snrDb: 0, reverbSeconds: 0 }, rateHz);
    const estoi = async (name: DenoiserName) =>
      scored('estoi', leftOnly(clean), await through(name, leftOnly(noisy)));
    const [none, wiener, neural] = [
      await estoi('none'),
      await estoi('wiener'),
      await estoi('monaural'),
    ];
    assert.ok(neural > Math.max(none, wiener) + 0.03, `${none} ${wiener} ${neural}`);
  });

  test(`at ${rateHz} Hz the binaural network beats the beamformer against a second talker`, async () => {
    const { noisy } = await staged('dinner', { snrDb: 0, azimuthDegrees: 0 }, rateHz);
    const { clean } = await staged('dinner', { azimuthDegrees: 0, reverbSeconds: 0 }, rateHz);
    const mbstoi = async (name: DenoiserName) =>
      scored('mbstoi', clean, await through(name, noisy));
    const [none, mvdr, neural] = [
      await mbstoi('none'),
      await mbstoi('mvdr'),
      await mbstoi('neural'),
    ];
    assert.ok(neural > Math.max(none, mvdr) + 0.03, `${none} ${mvdr} ${neural}`);
  });
}

test('the networks keep the talker’s differences of level and time between the ears', async () => {
  const cues = ({ channels }: Audio) => {
    const [a, b] = [channelAt(channels, 0), channelAt(channels, 1)];
    const matches = Array.from({ length: 25 }, (_, lag) =>
      a.reduce((sum, x, i) => sum + x * (b[i + lag - 12] ?? 0), 0),
    );
    return { db: levelDb(a) - levelDb(b), lag: matches.indexOf(Math.max(...matches)) - 12 };
  };
  for (const azimuthDegrees of [-25, 60]) {
    const { clean, noisy } = await staged('cafe', { snrDb: 5, reverbSeconds: 0, azimuthDegrees });
    for (const name of NETWORKS) {
      const [found, wanted] = [cues(await through(name, noisy)), cues(clean)];
      assert.ok(
        Math.abs(wanted.lag) >= 3 && Math.abs(found.lag - wanted.lag) <= 1,
        `${name} ${found.lag}`,
      );
      assert.ok(Math.abs(found.db - wanted.db) < 1.5, `${name} ${found.db} ${wanted.db}`);
    }
  }
});

test('the networks look ahead by at most 8 ms with one microphone and 5 ms with two', async () => {
  const { noisy } = await staged('cafe');
  const short = mapped(noisy, (x) => x.slice(0, 12000));
  for (const [name, lookAhead] of [
    ['monaural', 128],
    ['neural', 80],
  ] as const) {
    const before = await through(name, short);
    // Changes at several places within a hop.
    for (const change of [9983, 9984, 10001, 10031, 10047]) {
      const after = await through(
        name,
        mapped(short, (x) => x.slice().fill(0.2, change)),
      );
      for (const ear of [0, 1]) {
        const same = channelAt(after.channels, ear).findIndex(
          (x, i) => x !== before.channels[ear]?.[i],
        );
        assert.ok(same >= change - lookAhead && same <= change, `${name}: ${change - same}`);
      }
    }
  }
});

test('the one-microphone network is under 1 MB', () => {
  assert.ok(statSync('models/denoiser.onnx').size <= 1e6);
});

test('clean speech passes through the networks', async () => {
  const { clean } = await staged('booth', { azimuthDegrees: 10 });
  for (const name of NETWORKS) {
    const estoi = await scored('estoi', leftOnly(clean), leftOnly(await through(name, clean)));
    assert.ok(estoi >= 0.98, `${name} ${estoi}`);
  }
});

test('the networks ignore level', async () => {
  const { noisy } = await staged('cafe');
  for (const name of NETWORKS) {
    const at = async (db: number) =>
      levelDb(
        left(
          await through(
            name,
            mapped(noisy, (x) => x.map((y) => y * 10 ** (db / 20))),
          ),
        ),
      ) - db;
    assert.ok(Math.abs((await at(-20)) - (await at(25))) < 0.2, name);
  }
});

test('silence, clipping, music and any level stay finite, and are never made louder', async () => {
  const shortened = async (scene: Settings['scene']) =>
    mapped((await staged(scene)).noisy, (x) => x.slice(8000, 24000));
  const [cafe, music] = [await shortened('cafe'), await shortened('music')];
  const sounds = [
    music,
    ...[0, 10 ** (-35 / 20), 10 ** (35 / 20)].map((gain) =>
      mapped(cafe, (x) => x.map((y) => gain * y)),
    ),
    mapped(cafe, (x) => x.map(Math.sign)),
    { ...cafe, channels: [left(cafe), left(cafe).map((x) => -x)] },
  ];
  for (const name of DENOISERS) {
    for (const [index, sound] of sounds.entries()) {
      const { channels } = await through(name, sound);
      sound.channels.forEach((input, ear) =>
        assert.ok(
          levelDb(channelAt(channels, ear)) <= levelDb(input) + 0.01,
          `${name}, sound ${index}`,
        ),
      );
    }
  }
});

/** How far the loudest 100 ms after the first two seconds lies above N3's threshold, in any band. */
function aboveThresholdDb({ channels, rateHz }: Audio): number {
  // N3's thresholds, plus those of typical hearing in a free field (ISO 389-7).
  const thresholdsDbSpl = [39.4, 37.4, 42.4, 47.4, 48.7, 49.2, 54.6, 69.3, 77.6];
  const bands = new core.BandPower(
    rateHz,
    0.1,
    [500, 750, 1000, 1500, 2000, 3000, 4000, 6000, 8000],
  );
  const found: number[] = [];
  for (const x of channels) {
    for (let end = 2 * rateHz; end <= x.length; end += bands.frames() / 2) {
      const levels = bands.levelsDbSpl(x.subarray(end - bands.frames(), end));
      found.push(...thresholdsDbSpl.map((db, i) => (levels[i] ?? NaN) - db));
    }
  }
  bands.delete();
  return Math.max(...found);
}

test('by default an alarm and a doorbell stay audible to an aided moderate loss', async (t) => {
  const fitting = prescribe(core, 'nal-r', presetNamed(core, 'N3'));
  const aided = async (sound: Audio) =>
    aboveThresholdDb(await render(core, sound, { fitting, pascalsPerUnit: 1 }));
  for (const scene of ['alarm', 'doorbell'] as const) {
    const { noisy } = await staged(scene, {}, 32000);
    const open = await aided(noisy);
    for (const name of DENOISERS) {
      const db = await aided(await through(name, noisy));
      t.diagnostic(`${scene} behind ${name}: ${db.toFixed(1)} dB above the threshold`);
      assert.ok(db > 3 && db > open - 10.5, `${scene} behind ${name}: ${db} of ${open} dB`);
    }
    if (scene === 'alarm')
      assert.ok((await aided(await through('neural', noisy, 60))) < 0, 'lost at full strength');
  }
});

test('a source with one microphone gets no binaural method', () => {
  for (const source of [{ kind: 'microphone' }, { kind: 'file', id: '', mono: true }] as const) {
    const methods = DENOISERS.map(
      (denoiser) => denoisingOf({ ...DEFAULT_SETTINGS, denoiser }, source).method,
    );
    assert.deepEqual(methods, ['none', 'wiener', 'none', 'wiener', 'mask', 'mask', 'mask']);
  }
});
