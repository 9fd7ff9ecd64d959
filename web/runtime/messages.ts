// What passes between the page, the AudioWorklet and the workers. Arrays are transferred, and the
// receiver sends them back to be used again.
import type { Samples } from './audio.ts';
import type { NetworkKind } from './denoising/methods.ts';
import type { Cue, EngineSettings, EngineUse } from './engine-driver.ts';

export const PROCESSOR_NAME = 'earshot';

export interface ProcessorOptions {
  module: WebAssembly.Module;
  use?: EngineUse;
  /** As after the quietest of modes. */
  fadeUpSlowly?: boolean;
  /** Obeyed before the first frame, which messages cannot promise in an offline context. */
  commands?: Command[];
}

export type Command =
  | { settings: EngineSettings }
  | { cue: Cue }
  | { playing: boolean }
  /** Fade out, and then end the processor. */
  | { close: true }
  | { monitoring: boolean }
  | { networkPort: MessagePort; kind: NetworkKind }
  | { monitorPort: MessagePort };

/** The worklet's first message is a status, or this. */
export interface SetUpFailure {
  failure: string;
}

export interface EngineStatus {
  playing: boolean;
  /** It has faded out. */
  silent: boolean;
  positionSeconds: number;
  delaySeconds: number;
  tooLoud: boolean;
  howled: boolean;
  tinnitusLimited: boolean;
  /** From 0, when the Wiener filter stands in for the network, to 1. */
  networkShare: number;
  /** How far the denoiser has lately turned the sound down. */
  attenuationDb: number;
  /** The share of real time that the audio thread has worked since the last status. */
  load: number;
  /** How many `playing` commands this status reflects. */
  commands: number;
}

/** Consecutive frames on the way out, and the answers to such frames on the way back. */
export interface NetworkMessage {
  firstFrame: number;
  frames: number;
  data: Samples;
}

/** The monitor gets the engine's outputs after the headphones', one after another in an array. */
export const TAP_FRAMES = 2048;
export const TAP_CHANNELS = 8;
