// A learned predictor under ONNX Runtime. docs/learned.md gives the file's contract.
import type { InferenceSession, Tensor } from 'onnxruntime-web';
import type { Core } from '../core.ts';
import { metadataOf } from '../denoising/contract.ts';
import { InputError } from '../../formats/input-error.ts';
import { type OnnxRuntime, openSession } from '../onnx.ts';
import { recordingOf, secondsOf } from '../recording.ts';
import type { Comparison } from '../score.ts';
import { type Clip, clipOf, type Traits } from './clip.ts';
import { featureOf, type LoadRecogniser } from './features.ts';

export const SHIPPED_PREDICTOR = 'learned.onnx';
export const LEAST_SECONDS = 0.5;
/** The recogniser takes no more at once. */
export const MOST_PIECE_SECONDS = 30;

export interface Estimate {
  /** The words that the better ear gets. */
  percent: number;
  /** More likely than not, someone speaks in one of the pieces, audibly or not. */
  hasSpeech: boolean;
}

/** What some predictors need besides the sounds. */
interface Extras {
  recogniser?: LoadRecogniser;
  traits?: Traits;
}

const noRecogniser = () => Promise.reject(new InputError('The predictor needs the recogniser.'));

export class LearnedModel {
  private readonly ort: OnnxRuntime;
  private readonly session: InferenceSession;
  private readonly pieceSeconds: number;

  private constructor(ort: OnnxRuntime, session: InferenceSession, pieceSeconds: number) {
    this.ort = ort;
    this.session = session;
    this.pieceSeconds = pieceSeconds;
  }

  static async load(ort: OnnxRuntime, file: Uint8Array): Promise<LearnedModel> {
    const session = await openSession(ort, file, 'wasm');
    const seconds = Number(metadataOf(file).get('piece_seconds'));
    if (session.outputNames.includes('words') && seconds >= 1 && seconds <= MOST_PIECE_SECONDS)
      return new LearnedModel(ort, session, seconds);
    throw new InputError(
      `The model is not a predictor: it needs the output "words", and "piece_seconds" from 1 to ${MOST_PIECE_SECONDS} in its metadata.`,
    );
  }

  private async run(core: Core, clip: Clip, recogniser: LoadRecogniser) {
    const feeds: Record<string, Tensor> = {};
    for (const name of this.session.inputNames) {
      const { values, shape } = await featureOf(core, name, clip, recogniser);
      feeds[name] = new this.ort.Tensor(values, shape);
    }
    const { words, speech } = await this.session
      .run(feeds, { logSeverityLevel: 4 })
      .catch((cause: unknown) => {
        throw new InputError(`The predictor failed as it ran: ${String(cause)}`, { cause });
      });
    const found = { percent: Number(words?.data[0]), speech: Number(speech?.data[0] ?? 1) };
    if (found.percent >= 0 && found.percent <= 100 && found.speech >= 0 && found.speech <= 1)
      return found;
    throw new InputError(
      'The predictor must give "words" from 0 to 100, and "speech" from 0 to 1.',
    );
  }

  /**
   * Nothing, if the sound is too short. A long one is taken in pieces, and each counts by how likely
   * it is to hold speech, so that pauses and music do not lower the figure.
   */
  async estimate(
    core: Core,
    sounds: Comparison,
    { recogniser = noRecogniser, traits }: Extras = {},
  ): Promise<Estimate | undefined> {
    const seconds = secondsOf(recordingOf(sounds.processed));
    if (seconds < LEAST_SECONDS) return undefined;
    const count = Math.ceil(seconds / this.pieceSeconds);
    let [total, weights, most] = [0, Number.MIN_VALUE, 0];
    for (let index = 0; index < count; index++) {
      const clip = { ...clipOf(core, sounds, index, count), traits };
      const { percent, speech } = await this.run(core, clip, recogniser);
      [total, weights, most] = [total + speech * percent, weights + speech, Math.max(most, speech)];
    }
    return { percent: total / weights, hasSpeech: most >= 0.5 };
  }
}
