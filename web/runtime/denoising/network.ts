// A denoising network under ONNX Runtime. models/README.md gives its contract.
import type * as Ort from 'onnxruntime-web';
import type { Samples } from './audio.ts';
import { InputError } from './input-error.ts';

export type Backend = 'wasm' | 'webgpu';
export type OnnxRuntime = Pick<typeof Ort, 'env' | 'InferenceSession' | 'Tensor'>;

function shapeOf(session: Ort.InferenceSession, input: string): readonly (number | string)[] {
  const found = session.inputMetadata.find(({ name }) => name === input);
  return found?.isTensor ? found.shape : [];
}

export class Network {
  private state: Ort.Tensor;

  private constructor(
    private readonly ort: OnnxRuntime,
    private readonly session: Ort.InferenceSession,
    private readonly initialState: Ort.Tensor,
    readonly bins: number,
  ) {
    this.state = initialState;
  }

  static async load(ort: OnnxRuntime, model: Uint8Array, backend: Backend): Promise<Network> {
    // More threads would need SharedArrayBuffer.
    ort.env.wasm.numThreads = 1;
    const session = await ort.InferenceSession.create(model, {
      // WebGPU's default layout gives wrong results for some graphs, without an error.
      executionProviders: [
        backend === 'webgpu' ? { name: backend, preferredLayout: 'NCHW' } : backend,
      ],
      logSeverityLevel: 4,
    }).catch((cause: unknown) => {
      throw new InputError(`ONNX Runtime cannot load the model: ${String(cause)}`, { cause });
    });
    const bins = shapeOf(session, 'power')[2];
    const stateShape = shapeOf(session, 'state');
    const fixed = stateShape.filter((size) => typeof size === 'number');
    const outputs = ['gain', 'next_state'].every((name) => session.outputNames.includes(name));
    if (
      typeof bins !== 'number' ||
      fixed.length === 0 ||
      fixed.length < stateShape.length ||
      !outputs
    ) {
      throw new InputError(
        'The model must take "power" and "state", and give "gain" and "next_state"',
      );
    }
    const zeros = new Float32Array(fixed.reduce((a, b) => a * b));
    return new Network(ort, session, new ort.Tensor(zeros, fixed), bins);
  }

  reset(): void {
    this.state = this.initialState;
  }

  /** Gains for consecutive frames of power, which follow those of the last call. */
  async run(power: Samples): Promise<Float32Array> {
    const input = new this.ort.Tensor(power, [1, power.length / this.bins, this.bins]);
    const { gain, next_state } = await this.session.run({ power: input, state: this.state });
    if (!(gain?.data instanceof Float32Array) || gain.size !== power.length || !next_state) {
      throw new InputError('The model must give one float32 gain for each bin of each frame');
    }
    this.state = next_state;
    return gain.data;
  }

  release(): Promise<void> {
    return this.session.release();
  }
}
