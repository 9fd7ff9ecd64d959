// The two graphs of models/recogniser, with the hub's weights.
import type { InferenceSession, Tensor } from 'onnxruntime-web';
import type { Samples } from '../audio.ts';
import { InputError } from '../../formats/input-error.ts';
import { type Backend, type OnnxRuntime, openSession } from '../onnx.ts';
import type { Continuations } from './beam.ts';
import { type Model, type Opened, release, type Shipped } from './model.ts';

/** `front_end` and `hidden`, and the keys and values that the decoder attends to. */
export type Encoded = InferenceSession.ReturnType;
export type Encoder = (samples: Samples) => Promise<Encoded>;
/** Picks an encoder, given a way to open one on either backend. */
export type ChooseEncoder = (open: (backend: Backend) => Promise<Encoder>) => Promise<Encoder>;

/** A `Step`, with something to add to every token's log-probability. */
export type Decoder = (
  latest: { token: number; parent: number }[],
  bias: Float32Array,
) => Promise<Continuations[]>;

export const floatsOf = (tensor?: Tensor) => tensor?.data as Samples;

export class Whisper {
  private readonly ort: OnnxRuntime;
  private readonly model: Model;
  private readonly weights: Blob;
  private readonly decoder: InferenceSession;
  readonly encode: Encoder;

  private constructor(
    ort: OnnxRuntime,
    model: Model,
    weights: Blob,
    decoder: InferenceSession,
    encode: Encoder,
  ) {
    this.ort = ort;
    this.model = model;
    this.weights = weights;
    this.decoder = decoder;
    this.encode = encode;
  }

  static async load(
    ort: OnnxRuntime,
    shipped: Shipped,
    model: Model,
    weights: Opened,
    choose: ChooseEncoder = (open) => open('wasm'),
  ): Promise<Whisper> {
    const open = async (graph: string, backend: Backend) =>
      openSession(ort, await shipped(`recogniser/${graph}.onnx`), backend, [
        { path: model.weights.name, data: weights.whole },
      ]);
    const decoder = await open('decoder', 'wasm');
    const encode = await choose(async (backend) => {
      const session = await open('encoder', backend);
      return (samples) => session.run({ samples: new ort.Tensor(samples) });
    });
    release(weights);
    return new Whisper(ort, model, weights.kept, decoder, encode);
  }

  private async embeddings(tokens: number[]): Promise<Tensor> {
    const { embeddingsOffset: offset, width, weights } = this.model;
    const size = width * Float32Array.BYTES_PER_ELEMENT;
    const rows = tokens.map((i) => this.weights.slice(offset + i * size, offset + (i + 1) * size));
    const bytes = await new Blob(rows).arrayBuffer().catch((cause: unknown) => {
      throw new InputError(`${weights.name} has been changed or moved while in use.`, { cause });
    });
    return new this.ort.Tensor(new Float32Array(bytes), [tokens.length, width]);
  }

  /** Starts on a transcript. */
  decode(encoded: Encoded): Decoder {
    const { Tensor } = this.ort;
    const { width, pastShape } = this.model;
    const memory = Object.entries(encoded).filter(([name]) => /^(keys|values)/.test(name));
    let past = new Tensor(new Float32Array(), pastShape) as Tensor;
    return async (latest, bias) => {
      const answer = await this.decoder.run({
        ...Object.fromEntries(memory),
        past,
        bias: new Tensor(bias),
        embeddings: await this.embeddings(latest.map(({ token }) => token)),
        parents: new Tensor(Int32Array.from(latest, ({ parent }) => parent)),
      });
      past = answer.next_past as Tensor;
      const logs = floatsOf(answer.log_probabilities);
      const candidates = Array.from(answer.candidates?.data as Int32Array, (token, i) => ({
        token,
        logProbability: logs[i] ?? NaN,
      }));
      const each = candidates.length / latest.length;
      return latest.map((_, i) => ({
        state: floatsOf(answer.hidden).subarray(i * width, (i + 1) * width),
        candidates: candidates.slice(i * each, (i + 1) * each),
      }));
    };
  }
}
