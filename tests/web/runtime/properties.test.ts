// Any settings that a link can carry, through the same steps as the page's. The core's own property
// tests take the engine further.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { fromFragment, toFragment } from '../../../web/formats/link.ts';
import type { Settings } from '../../../web/formats/settings.ts';
import { loadCore } from '../../../web/node/assets.ts';
import { channelAt } from '../../../web/runtime/audio.ts';
import { EngineDriver, OUTPUT } from '../../../web/runtime/engine-driver.ts';
import { designOf, engineSettingsOf } from '../../../web/runtime/engine-settings.ts';
import { hearingOf } from '../../../web/runtime/hearing.ts';
import { Stage } from '../../../web/runtime/stage.ts';
import { change, seeded, settings } from '../arbitraries.ts';
import { core, levelDb, shipped } from '../support.ts';

const SCENE = { kind: 'scene' } as const;
const TURN_SECONDS = 0.6;

const sounds = new Map<string, Promise<Float32Array<ArrayBuffer>[]>>();
/** Two seconds of each, which is quicker to place in a room. */
async function excerpt(name: string, rateHz: number) {
  const sound = sounds.get(name) ?? shipped(name, 24000);
  sounds.set(name, sound);
  return (await sound).map((channel) => core.resampled(channel.slice(0, 48000), 24000, rateHz));
}

async function heard(turns: Settings[], stage: Stage, frames: number, volumeDb: number) {
  const { rateHz } = stage;
  const driver = new EngineDriver(await loadCore(), rateHz);
  const calls = Math.ceil((TURN_SECONDS * rateHz) / frames);
  const ears = [0, 1].map(() => new Float32Array(turns.length * calls * frames));
  driver.playing = true;
  for (const [turn, now] of turns.entries()) {
    const design = designOf(core, hearingOf(core, now), rateHz);
    driver.apply({ ...engineSettingsOf(core, now, SCENE, volumeDb), design });
    driver.cue({ loops: await stage.deck(now, SCENE) });
    for (let call = turn * calls; call < (turn + 1) * calls; call++) {
      driver.process(frames);
      ears.forEach((ear, i) =>
        ear.set(
          channelAt(driver.buffers, OUTPUT.headphones + i).subarray(0, frames),
          call * frames,
        ),
      );
    }
  }
  return ears;
}

test('through any changes, the sound stays under the ceiling and within 6 dB above typical hearing', () =>
  fc.assert(
    fc.property(
      settings,
      fc.array(change, { minLength: 3, maxLength: 3 }),
      fc.noBias(
        fc.oneof(fc.constantFrom(16000, 44100, 96000), fc.integer({ min: 16000, max: 96000 })),
      ),
      fc.noBias(fc.integer({ min: 16, max: 1024 })),
      fc.noBias(fc.integer({ min: -30, max: 15 })),
      async (first, changes, rateHz, frames, volumeDb) => {
        let now: Settings = { ...first, mode: 'aided' };
        const turns = [now, ...changes.map((next) => (now = { ...now, ...next }))];
        const stage = new Stage(core, rateHz, excerpt);
        const ears = await heard(turns, stage, frames, volumeDb);
        const typical = await heard(
          turns.map((one) => ({ ...one, mode: 'typical' })),
          stage,
          frames,
          volumeDb,
        );
        const span = Math.round(0.4 * rateHz);
        const thresholdDb = volumeDb - core.fullScaleDbSpl;
        ears.forEach((ear, i) => {
          assert.ok(ear.every((x) => Math.abs(x) <= Math.fround(0.7)));
          for (let start = 0; start + span <= ear.length; start += span >> 2) {
            const [db = NaN, typicalDb = NaN] = [ear, channelAt(typical, i)].map((x) =>
              levelDb(x.subarray(start, start + span)),
            );
            assert.ok(
              db <= Math.max(typicalDb, thresholdDb) + 6,
              `${db} against ${typicalDb} dB at ${start / rateHz} s`,
            );
          }
        });
      },
    ),
    { ...seeded(8), endOnFailure: true },
  ));

test('a link restores any settings', () =>
  fc.assert(
    fc.property(settings, async (sent) => {
      const names = { presets: core.presetNames(), prescriptions: core.prescriptionNames() };
      assert.deepEqual(await fromFragment(await toFragment(sent), names), {
        settings: sent,
        dropped: [],
      });
    }),
    seeded(100),
  ));
