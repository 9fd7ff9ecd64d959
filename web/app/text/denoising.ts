// The words of the denoiser's controls and of the benchmark.
import type { NotWebGpu } from '../../runtime/denoising/backends.ts';
import type { DenoiserName } from '../../runtime/denoising/methods.ts';
import { number } from './format.ts';

export const denoising = {
  denoiser: 'Denoiser',
  denoisers: {
    none: 'Off',
    wiener: 'Wiener filter',
    directional: 'Directional (fixed beam ahead)',
    mvdr: 'Adaptive beam ahead (MVDR)',
    'mvdr-mask': 'Adaptive beam on speech (MVDR)',
    monaural: 'Neural network, one microphone',
    neural: 'Neural network, both ears',
  } satisfies Record<DenoiserName, string>,
  oneMicrophone: (standIn: string) =>
    `That denoiser needs a microphone at each ear, and this sound comes from one. In its place: ${standIn}.`,
  noTimeToWait: (standIn: string) =>
    `The microphone’s sound cannot wait for a waveform model. In its place: ${standIn}.`,
  strength: 'Most noise reduction',
  attenuation: (db: number) => `It is now turning the sound down by ${number(Math.max(0, db))} dB.`,
  warning:
    'A denoiser takes alarms and doorbells for noise. More reduction is more comfortable, until a warning is lost with it. While nobody speaks, the limit eases.',
  hearAlarm: 'Try it on an alarm',
  ownModel: 'Use your own model…',
  modelTooLarge: (name: string, megabytes: number) =>
    `${name} is over the limit of ${number(megabytes)} MB.`,
  modelRefused: (name: string, cause: string) => `${name} cannot be used. ${cause}`,
  backend: 'Run the network on',
  backends: { auto: 'Automatic', wasm: 'WebAssembly', webgpu: 'WebGPU' },
  backendIdle: 'The network starts with the sound.',
  backendLoading: 'Loading the network; a simpler method stands in.',
  backendNone: 'The network is not running; a simpler method stands in.',
  backendLate: 'It is not keeping up, so a simpler method stands in.',
  backendIn: (backend: string) => `Running on ${backend}.`,
  notWebGpu: {
    noWebGpu: 'This browser has no WebGPU.',
    software: 'WebGPU has no graphics hardware here.',
    wrongAnswer: 'WebGPU gave wrong results here.',
    tooSlow: 'WebGPU was too slow here.',
    failed: 'WebGPU failed.',
  } satisfies Record<NotWebGpu, string>,

  benchmark: {
    open: 'Time the networks',
    title: 'How fast are the networks here?',
    intro:
      'Each network runs on each backend. A time is the work for one second of sound, so it must stay well under 1,000 ms. Playback sends frames in batches; the microphone sends them one by one.',
    run: 'Run the benchmark',
    columns: ['Network', 'Backend', 'In batches', 'Frame by frame', 'Difference from WebAssembly'],
    software: 'WebGPU, without graphics hardware',
    ms: (value: number) => `${number(value)} ms`,
    done: 'Finished.',
  },
};
