// Recognises one clip of English, and tells what went on inside.
import type { Samples } from '../audio.ts';
import type { OnnxRuntime } from '../onnx.ts';
import { MODEL_RATE_HZ } from '../rates.ts';
import { confidenceOf, entropyOf, searchBeam } from './beam.ts';
import type { HubFile, Model, Opened, Shipped } from './model.ts';
import { openingOf } from './opening.ts';
import { speller } from './vocabulary.ts';
import { type ChooseEncoder, type Encoded, floatsOf, Whisper } from './whisper.ts';

export const LONGEST_SECONDS = 30;
const FRAMES_PER_SECOND = 50;
const BEAM_WIDTH = 5;
/** Twice as many as fast speech has. */
const MOST_TOKENS_PER_SECOND = 10;

/** Row after row. */
export interface Frames {
  values: Samples;
  width: number;
}

export interface Encoding {
  frontEnd: Frames;
  encoder: Frames;
}

export interface Recognition extends Encoding {
  /** A row for each token, and one for the end. */
  decoder: Frames;
  /** Empty where there is no speech. */
  text: string;
  /** These two also count the doubt that this is English speech at all. */
  confidence: number;
  /** In nats. */
  entropy: number;
  /** As an `Opening` has it. */
  language: string;
}

export class Recogniser {
  /** That of a blind guess, which stands for no speech. */
  readonly mostEntropy: number;
  private readonly model: Model;
  private readonly whisper: Whisper;
  private readonly spell: (tokens: number[]) => string;
  private readonly biases: Record<'none' | 'first' | 'later', Float32Array>;

  private constructor(model: Model, whisper: Whisper, spell: (tokens: number[]) => string) {
    this.model = model;
    this.whisper = whisper;
    this.spell = spell;
    const { count, end, never, neverFirst } = model.tokens;
    const textExcept = (banned: number[]) => {
      const bias = new Float32Array(count).fill(-Infinity, end + 1);
      for (const token of banned) bias[token] = -Infinity;
      return bias;
    };
    this.biases = {
      none: new Float32Array(count),
      first: textExcept([...never, ...neverFirst]),
      later: textExcept(never),
    };
    this.mostEntropy = Math.log(count);
  }

  /** The weights' file is read from for as long as the recogniser is used. */
  static async load(
    ort: OnnxRuntime,
    shipped: Shipped,
    model: Model,
    open: (file: HubFile) => Promise<Opened>,
    choose?: ChooseEncoder,
  ): Promise<Recogniser> {
    const spell = speller((await open(model.vocabulary)).whole);
    const whisper = await Whisper.load(ort, shipped, model, await open(model.weights), choose);
    return new Recogniser(model, whisper, spell);
  }

  private ownFrames(encoded: Encoded, samples: Samples): Encoding {
    const { width } = this.model;
    const size = width * Math.ceil((samples.length * FRAMES_PER_SECOND) / MODEL_RATE_HZ);
    const of = (name: string) => ({ values: floatsOf(encoded[name]).slice(0, size), width });
    return { frontEnd: of('front_end'), encoder: of('hidden') };
  }

  /** Takes up to `LONGEST_SECONDS` at `MODEL_RATE_HZ`, as `recognise` does. One call at a time. */
  async encode(samples: Samples): Promise<Encoding> {
    return this.ownFrames(await this.whisper.encode(samples), samples);
  }

  async recognise(samples: Samples): Promise<Recognition> {
    const { width, tokens } = this.model;
    const encoded = await this.whisper.encode(samples);
    const decode = this.whisper.decode(encoded);
    const feed = async (token: number) =>
      (await decode([{ token, parent: 0 }], this.biases.none))[0];
    const nothing = {
      ...this.ownFrames(encoded, samples),
      decoder: { values: new Float32Array(), width },
      text: '',
      confidence: 0,
      entropy: this.mostEntropy,
      language: 'en',
    };

    const opening = openingOf(tokens, (await feed(tokens.start))?.candidates ?? []);
    if (!opening) return nothing;
    const { language, english } = opening;

    const prompt = [tokens.languages.en, ...tokens.task];
    for (const token of prompt.slice(0, -1)) await feed(token);
    let steps = 0;
    const beam = await searchBeam(
      (latest) => decode(latest, steps++ === 0 ? this.biases.first : this.biases.later),
      prompt.at(-1) ?? NaN,
      {
        end: tokens.end,
        width: BEAM_WIDTH,
        mostTokens: MOST_TOKENS_PER_SECOND * (1 + samples.length / MODEL_RATE_HZ),
      },
    );
    const [best] = beam;
    const text = this.spell(best?.tokens.slice(0, -1) ?? []);
    if (!best || !/[\p{L}\p{N}]/u.test(text)) return { ...nothing, language };
    return {
      ...nothing,
      decoder: { values: Float32Array.from(best.states.flatMap((state) => [...state])), width },
      text,
      confidence: english * confidenceOf(best),
      entropy: Math.min(entropyOf(beam) - Math.log(english), this.mostEntropy),
      language,
    };
  }
}
