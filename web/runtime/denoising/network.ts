// A denoising network under ONNX Runtime.
import type * as Ort from 'onnxruntime-web';
import type { Samples } from '../audio.ts';
import { InputError } from '../../formats/input-error.ts';
import { type Backend, type OnnxRuntime, openSession } from '../onnx.ts';
import { type Contract, contractOf, MASK, TENSOR_NAMES } from './contract.ts';

export type { Backend, OnnxRuntime };

/** Answers whole hops that follow those of its last call: spectra, or one channel after another. */
export type Stream = (input: Samples) => Promise<Samples>;

export class Network {
  private readonly ort: OnnxRuntime;
  private readonly session: Ort.InferenceSession;
  readonly contract: Contract;

  private constructor(ort: OnnxRuntime, session: Ort.InferenceSession, contract: Contract) {
    this.ort = ort;
    this.session = session;
    this.contract = contract;
  }

  static async load(ort: OnnxRuntime, model: Uint8Array, backend: Backend): Promise<Network> {
    const session = await openSession(ort, model, backend);
    return new Network(ort, session, contractOf(model, session));
  }

  /** How many values make up one hop of input. */
  get hopSize(): number {
    const { kind, channels, hop } = this.contract;
    return kind === 'mask' ? 2 * MASK.bins : channels * hop;
  }

  /** Starts on a new sound. */
  stream(): Stream {
    const { kind, channels, stateShape } = this.contract;
    const names = TENSOR_NAMES[kind];
    const zeros = new Float32Array(stateShape.reduce((a, b) => a * b, 1));
    let state: Ort.Tensor = new this.ort.Tensor(zeros, stateShape);
    return async (input) => {
      const [shape, size] =
        kind === 'mask'
          ? [[1, input.length / this.hopSize, 2, MASK.bins], input.length / 2]
          : [[1, channels, input.length / channels], input.length];
      const feeds = { [names.input]: new this.ort.Tensor(input, shape), state };
      const { [names.output]: output, next_state } = await this.session
        .run(feeds, { logSeverityLevel: 4 })
        .catch((cause: unknown) => {
          throw new InputError(`The model failed as it ran: ${String(cause)}`, { cause });
        });
      if (!(output?.data instanceof Float32Array) || output.size !== size)
        throw new InputError(
          `The model's "${names.output}" must be float32, and as long as its input.`,
        );
      if (next_state?.dims.join() !== stateShape.join())
        throw new InputError('The model\'s "next_state" must have the shape of "state".');
      state = next_state;
      return output.data as Samples;
    };
  }

  release(): Promise<void> {
    return this.session.release();
  }
}
