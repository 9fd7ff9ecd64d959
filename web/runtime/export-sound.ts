// One turn of the loop, exactly as the live engine plays it.
import type { Settings } from '../formats/settings.ts';
import { type Audio, channelAt } from './audio.ts';
import type { Core } from './core.ts';
import type { Answerer } from './denoising/answerer.ts';
import { EngineDriver, OUTPUT } from './engine-driver.ts';
import { designOf, engineSettingsOf } from './engine-settings.ts';
import { hearingOf } from './hearing.ts';
import type { Playback } from './predictor.ts';
import type { Deck } from './stage.ts';

/** Puts 65 dB SPL at −26 dBFS, the usual level of recorded speech. */
const VOLUME_DB = 6;
/** Time for the fade-in and the level matching to finish. */
const RUN_UP_SECONDS = 3;
const STEP_FRAMES = 1024;

/** `core` must be an instance of its own, since the engine's buffers need its memory to stay put. */
export async function exportSound(
  core: Core,
  settings: Settings,
  source: Playback,
  deck: Deck,
  rateHz: number,
  answerer?: Answerer,
): Promise<Audio> {
  const design = designOf(core, hearingOf(core, settings), rateHz);
  const engineSettings = engineSettingsOf(core, settings, source, VOLUME_DB);
  const driver = new EngineDriver(core, rateHz);
  const { length } = channelAt(deck, 0);
  const runUp = Math.round(RUN_UP_SECONDS * rateHz);
  driver.apply({ ...engineSettings, design });
  driver.cue({ loops: deck, from: Math.ceil(runUp / length) * length - runUp });
  driver.playing = true;

  const channels = [0, 1].map(() => new Float32Array(runUp + length + rateHz));
  for (let start = 0; start < runUp + length + driver.engine.delayFrames(); start += STEP_FRAMES) {
    driver.process(STEP_FRAMES);
    channels.forEach((channel, ear) =>
      channel.set(channelAt(driver.buffers, OUTPUT.headphones + ear), start),
    );
    await answerer?.serve(driver.noiseReducer);
  }
  const first = runUp + driver.engine.delayFrames();
  return { rateHz, channels: channels.map((channel) => channel.subarray(first, first + length)) };
}
