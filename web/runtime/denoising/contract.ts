// What a denoising network must look like. models/README.md explains it.
import type { InferenceSession } from 'onnxruntime-web';
import { PbfReader } from 'pbf';
import { InputError } from '../../formats/input-error.ts';
import type { NetworkKind } from './methods.ts';

export const MOST_MODEL_MB = 100;
/** The core's STFT, which every masking network shares. */
export const MASK = { rateHz: 16000, hop: 64, delay: 64, bins: 193 };
const MOST_STATE_VALUES = 4e6;
/** Playback is held back by twice this, which leaves the other half for the work. */
const MOST_LATENCY_MS = 64;

export const TENSOR_NAMES = {
  mask: { input: 'spectrum', output: 'gain' },
  waveform: { input: 'audio', output: 'enhanced' },
};

export interface Contract {
  kind: NetworkKind;
  channels: number;
  rateHz: number;
  hop: number;
  delay: number;
  stateShape: number[];
}

/** ONNX Runtime Web does not give `metadata_props`, which is field 14 of onnx.proto's model. */
export function metadataOf(model: Uint8Array): Map<string | undefined, string | undefined> {
  const readEntry = (field: number, entry: string[], reader: PbfReader) => {
    if (field <= 2) entry[field] = reader.readString();
  };
  return new PbfReader(model).readFields((field, metadata, reader) => {
    if (field !== 14) return;
    const [, key, value] = reader.readMessage<string[]>(readEntry, []);
    metadata.set(key, value);
  }, new Map<string | undefined, string | undefined>());
}

function need(holds: boolean, what: string): void {
  if (!holds) throw new InputError(`The model breaks the denoiser contract: ${what}.`);
}

export function contractOf(model: Uint8Array, session: InferenceSession): Contract {
  const kind = session.inputNames.includes('audio') ? 'waveform' : 'mask';
  const { input, output } = TENSOR_NAMES[kind];
  need(
    session.inputNames.toSorted().join() === `${input},state`,
    'its inputs must be "state" and either "audio" or "spectrum"',
  );
  need(
    [output, 'next_state'].every((name) => session.outputNames.includes(name)),
    `its outputs must include "${output}" and "next_state"`,
  );
  const shapeOf = (name: string) => {
    const found = session.inputMetadata.find((tensor) => tensor.name === name);
    need(found?.isTensor === true && found.type === 'float32', `"${name}" must be float32`);
    return found?.isTensor ? found.shape : [];
  };
  const stateShape = shapeOf('state').map((size) => (typeof size === 'number' ? size : NaN));
  need(
    stateShape.reduce((a, b) => a * b, 1) <= MOST_STATE_VALUES,
    `"state" must have a fixed shape, of at most ${MOST_STATE_VALUES / 1e6} million values`,
  );

  const metadata = metadataOf(model);
  const stated = (key: string) => {
    need(/^\d+$/.test(metadata.get(key) ?? ''), `its metadata must give "${key}", a whole number`);
    return Number(metadata.get(key));
  };
  const [rateHz, hop, delay] = [stated('rate'), stated('hop'), stated('delay')];
  const shape = shapeOf(input).map((size) => (typeof size === 'number' ? size : 'T'));
  if (kind === 'mask') {
    need(
      rateHz === MASK.rateHz && hop === MASK.hop && delay === MASK.delay,
      `a masking model has a rate of ${MASK.rateHz}, a hop of ${MASK.hop} and a delay of ${MASK.delay}`,
    );
    need(
      shape.join() === `1,T,2,${MASK.bins}`,
      `"spectrum" must be [1, any length, 2, ${MASK.bins}]`,
    );
    return { kind, channels: 1, rateHz, hop, delay, stateShape };
  }
  need(/^1,[12],T$/.test(shape.join()), '"audio" must be [1, 1 or 2 channels, any length]');
  need(rateHz >= 8000 && rateHz <= 48000, 'its rate must be from 8000 to 48000');
  need(
    hop > 0 && (1000 * (hop + delay)) / rateHz <= MOST_LATENCY_MS,
    `its hop must be positive, and with its delay come to at most ${MOST_LATENCY_MS} ms`,
  );
  return { kind, channels: Number(shape[1]), rateHz, hop, delay, stateShape };
}
