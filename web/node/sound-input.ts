// Sound files as one or two channels, measured once, with a note on anything done to them.
import { frameCount, fromOneMicrophone, type Samples } from '../runtime/audio.ts';
import type { Core } from '../runtime/core.ts';
import { InputError } from '../formats/input-error.ts';
import { atMostStereo, forTwoEars, LevelMeter, type Levels, levelsOf } from '../runtime/levels.ts';
import { type Recording, secondsOf } from '../runtime/recording.ts';
import { LONGEST_SCORED_MINUTES } from '../runtime/score.ts';
import type { SoundStream } from '../runtime/sound-stream.ts';
import { type AudioFile, piecesOf, recordingIn, withAudioFile } from './audio/file.ts';
import { checkWavLength } from './audio/wav-output.ts';
import { note } from './output.ts';

export const RATES_HZ = [1000, 768000] as const;
/** Starting a decoder takes longer than a short clip does, so such a clip is decoded only once. */
const MOST_KEPT_FRAMES = 500e3;

function checkRate(path: string, rateHz: number): void {
  if (rateHz < RATES_HZ[0] || rateHz > RATES_HZ[1]) {
    throw new InputError(
      `${path} has a sample rate of ${rateHz} Hz; it must be from ${RATES_HZ.join(' to ')}.`,
    );
  }
}

function remarkOn(path: string, channelCount: number, { faults }: Levels, remark: typeof note) {
  if (faults > 0)
    remark(`${path} has ${faults} samples that are NaN or infinite; they count as silence.`);
  if (channelCount > 2) remark(`${path} has ${channelCount} channels; they are mixed to one.`);
}

/** The recording can be read until `use` has finished. */
export function withSound<Result>(
  core: Core,
  path: string,
  remark: typeof note,
  use: (sound: Recording & Levels) => Result | Promise<Result>,
): Promise<Result> {
  return withAudioFile(path, async (file) => {
    const recording = await recordingIn(file);
    checkRate(path, recording.rateHz);
    // Before its level is measured, which would read the whole of it.
    if (secondsOf(recording) > 60 * LONGEST_SCORED_MINUTES)
      throw new InputError(
        `${path} is over the limit of ${LONGEST_SCORED_MINUTES} minutes. Split it.`,
      );
    const sound = forTwoEars(core, recording);
    const levels = levelsOf(core, sound);
    remarkOn(path, recording.channelCount, levels, remark);
    return use({ ...sound, ...levels });
  });
}

export interface SurveyedSound extends SoundStream, Levels {
  /** There is one channel, or the same one twice. */
  oneMicrophone: boolean;
}

/** What is streamed gets written, so it is refused as soon as it is known not to fit a WAV file. */
const decoded = (file: AudioFile) =>
  piecesOf(file, (frames, channelCount) => checkWavLength(frames, channelCount === 2 ? 2 : 1));

/** One pass through the file, which also finds any damage before the slow work starts. */
async function surveyed(core: Core, file: AudioFile): Promise<SurveyedSound> {
  const meter = new LevelMeter(core);
  const sound = { rateHz: 0, channelCount: 0, frames: 0, oneMicrophone: true };
  const kept: Samples[][] = [];
  let channelsInFile = 0;
  for await (const piece of decoded(file)) {
    checkRate(file.path, piece.rateHz);
    channelsInFile = piece.channels.length;
    const { rateHz, channels } = atMostStereo(core, piece);
    for (const samples of channels) meter.add(samples);
    sound.rateHz = rateHz;
    sound.channelCount = channels.length;
    sound.frames += frameCount(piece);
    sound.oneMicrophone &&= fromOneMicrophone(channels);
    if (sound.frames <= MOST_KEPT_FRAMES) kept.push(channels);
  }
  remarkOn(file.path, channelsInFile, meter.levels, note);
  async function* pieces() {
    for await (const piece of decoded(file)) yield atMostStereo(core, piece).channels;
  }
  return {
    ...sound,
    ...meter.levels,
    pieces: sound.frames <= MOST_KEPT_FRAMES ? () => kept : pieces,
  };
}

/** As `withSound`, but in order only, and with no more than a few seconds of it in memory. */
export function withStream<Result>(
  core: Core,
  path: string,
  use: (sound: SurveyedSound) => Promise<Result>,
): Promise<Result> {
  return withAudioFile(path, async (file) => use(await surveyed(core, file)));
}
