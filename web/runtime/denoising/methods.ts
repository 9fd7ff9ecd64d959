// The denoisers that ship, and which of them a sound gets.
import type { OwnModel, Settings } from '../../formats/settings.ts';
import type { Core } from '../core.ts';
import type { Source } from '../scenes.ts';
import type { Network } from './network.ts';

export type DenoiserName = Settings['denoiser'];
export type NetworkKind = OwnModel['kind'];

/** A shipped model's `url` is relative to the page's files. */
export type Model = Pick<OwnModel, 'url' | 'kind'>;

interface Method {
  method: keyof Core['Denoiser'];
  model?: Model;
  /** It compares the two ears. This one stands in for it where there is a single microphone. */
  binaural?: DenoiserName;
}

export const MODELS = {
  monaural: { url: 'denoiser.onnx', kind: 'mask' },
  binaural: { url: 'binaural.onnx', kind: 'waveform' },
} as const;

export const METHODS: Record<DenoiserName, Method> = {
  none: { method: 'none' },
  wiener: { method: 'wiener' },
  directional: { method: 'directional', binaural: 'none' },
  mvdr: { method: 'mvdr', binaural: 'wiener' },
  'mvdr-mask': { method: 'maskMvdr', model: MODELS.monaural, binaural: 'monaural' },
  monaural: { method: 'mask', model: MODELS.monaural },
  neural: { method: 'waveform', model: MODELS.binaural, binaural: 'monaural' },
};

/** What is to run, as plain data. */
export interface Denoising extends Method {
  strengthDb: number;
}

/** The same, with its network loaded. */
export interface Denoiser extends Pick<Denoising, 'method' | 'strengthDb'> {
  network?: Network;
}

export const NO_DENOISING: Denoising = { method: 'none', strengthDb: 0 };

function chosen({ denoiser, ownModel }: Settings): Method {
  if (!ownModel) return METHODS[denoiser];
  const { kind, url, channels } = ownModel;
  return { method: kind, model: { kind, url }, binaural: channels === 2 ? 'monaural' : undefined };
}

/** The denoiser that runs in place of the chosen one, because that cannot work on this source. */
export function standIn(settings: Settings, source: Source): DenoiserName | undefined {
  const { binaural, method } = chosen(settings);
  // The microphone's sound cannot be held back until a waveform arrives.
  if (source.kind === 'microphone') return method === 'waveform' ? 'monaural' : binaural;
  return source.kind === 'file' && source.mono ? binaural : undefined;
}

export function denoisingOf(settings: Settings, source: Source): Denoising {
  const other = standIn(settings, source);
  const method = other ? METHODS[other] : chosen(settings);
  return method.method === 'none' ? NO_DENOISING : { ...method, strengthDb: settings.strengthDb };
}
