// Gets the recogniser, and keeps its transcript up to date while its panel is open.
import { computed, effect, signal } from '@preact/signals';
import { proxy } from 'comlink';
import { hearingOf } from '../runtime/hearing.ts';
import { Latest } from '../runtime/latest.ts';
import type { NoPrediction } from '../runtime/predictor.ts';
import type { Model } from '../runtime/recognition/model.ts';
import type { Origin, RecognitionWorker } from '../runtime/recognition/recognition-worker.ts';
import { emptyStore } from '../runtime/recognition/store.ts';
import type { Comparison } from '../runtime/score.ts';
import { type StartedWorker, startWorker } from '../runtime/workers.ts';
import captions from '../sounds/captions.json' with { type: 'json' };
import { analyst, optimising, outdated, playback, ready } from './analysis.ts';
import { playing, recentSounds, spectrum } from './session.ts';
import { core, coreModule, messageOf, settings } from './state.ts';

export type Transcript = NonNullable<Awaited<ReturnType<RecognitionWorker['hear']>>> & {
  said?: string;
};

export type Progress =
  | { is: 'closed' | 'loading' | 'offered' }
  | { is: 'downloading'; percent: number }
  | { is: 'ready'; kept: 'stored' | 'unstored' | 'folder' };

export const progress = signal<Progress>({ is: 'closed' });
export const model = signal<Model | undefined>(undefined);
export const problem = signal('');
export const transcript = signal<Transcript | NoPrediction | undefined>(undefined);
export const listening = signal(false);

let worker: StartedWorker<RecognitionWorker> | undefined;
/** A call to a worker that has been ended never returns, so each worker has its own queue. */
let jobs: Latest | undefined;

/** Ends any download too, and gives the memory back. */
export function close(): void {
  worker?.terminate();
  worker = jobs = undefined;
  [progress.value, problem.value, transcript.value] = [{ is: 'closed' }, '', undefined];
}

function fail(error: unknown): void {
  close();
  [progress.value, problem.value] = [{ is: 'offered' }, messageOf(error)];
}

/** From `store`, it goes no further than the offer unless the files are there. */
export async function load(origin: Origin): Promise<void> {
  close();
  progress.value = origin === 'hub' ? { is: 'downloading', percent: 0 } : { is: 'loading' };
  const { api, failed } = (worker = startWorker<RecognitionWorker>('recognition-worker'));
  const onProgress = (percent: number) => {
    progress.value = percent < 100 ? { is: 'downloading', percent } : { is: 'loading' };
  };
  try {
    model.value = await Promise.race([failed, api.setUp(coreModule)]);
    if (origin === 'store' && !(await api.isStored())) return offer();
    await api.load(origin, settings.peek().backend, proxy(onProgress));
    const kept = Array.isArray(origin) ? 'folder' : (await api.isStored()) ? 'stored' : 'unstored';
    jobs = new Latest(fail);
    progress.value = { is: 'ready', kept };
  } catch (error) {
    fail(error);
  }
}

export function offer(): void {
  close();
  progress.value = { is: 'offered' };
}

export function forget(): void {
  offer();
  emptyStore().catch(fail);
}

/** `get` gives the sound at the ears. Without it, this only stops an earlier job. */
function transcribe(get?: () => Promise<Comparison | NoPrediction>): void {
  const api = worker?.api;
  void jobs?.run(async (stale) => {
    const sounds = await get?.().catch((error: unknown) => void (problem.value = messageOf(error)));
    if (stale() || api !== worker?.api) return;
    const heard = typeof sounds === 'object' ? ((await api?.hear(sounds)) ?? 'tooShort') : sounds;
    if (stale() || !get) return;
    const said = typeof sounds === 'object' ? sounds.said : undefined;
    transcript.value = typeof heard === 'object' ? { ...heard, said } : heard;
    listening.value = false;
  });
}

/** The monitor is following the microphone. A slow device turns it off. */
export const hearsMicrophone = computed(() => playing.value && !!spectrum.value);

export function transcribeMicrophone(): void {
  listening.value = true;
  transcribe(async () => {
    if (hearingOf(core, settings.value).implants) return 'implants';
    const sounds = await recentSounds();
    return sounds ? { ...sounds, reference: undefined } : 'tooShort';
  });
}

/** The meters come first. */
const due = computed(() => outdated.value.length === 0 && !optimising.value);

effect(() => {
  if (progress.value.is !== 'ready') return;
  const [now, from] = [settings.value, playback.value];
  [listening.value, problem.value] = [!!from, ''];
  if (!from) transcript.value = undefined;
  if (!from || !due.value) return transcribe();
  transcribe(async () => {
    await ready();
    const sounds = await analyst.atEars(now, from);
    if (typeof sounds === 'string' || from.kind !== 'scene') return sounds;
    return { ...sounds, said: captions[`talker-${now.voice}`].map(({ text }) => text).join(' ') };
  });
});
