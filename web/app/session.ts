// Starting and stopping the sound, and keeping it in step with the settings.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Settings } from '../formats/settings.ts';
import type { BackendReport } from '../runtime/denoising/backends.ts';
import type { EngineStatus } from '../runtime/messages.ts';
import { closeMicrophone, type Microphone, openMicrophone } from '../runtime/microphone.ts';
import type { SpectrumFrame, TracePoint } from '../runtime/monitor-layout.ts';
import { FADE_OUT_MS, type Player } from '../runtime/player.ts';
import { inScene, type Source } from '../runtime/scenes.ts';
import { predictAgain } from './analysis.ts';
import { Device } from './device.ts';
import { change, sceneSettings, setting, settings, showError, source, view } from './state.ts';
import { text } from './text.ts';

const INTRODUCTION_MS = 4000;
export const TRACE_POINTS = 40;

export const playing = signal(false);
/** The sound has been heard in typical hearing, so the volume can be taken as set. */
export const introduced = signal(false);
export const status = signal<EngineStatus | undefined>(undefined);
export const spectrum = signal<SpectrumFrame | undefined>(undefined);
export const trace = signal<TracePoint[]>([]);
export const backend = signal<BackendReport | 'loading' | undefined>(undefined);
export const microphone = signal<Microphone | undefined>(undefined);
export const volumeDb = signal(0);

export const device = new Device(
  {
    status: onStatus,
    spectrum: (frame) => (spectrum.value = frame),
    trace: (point) => (trace.value = [...trace.value, point].slice(-TRACE_POINTS)),
    backend: (report) => (backend.value = report),
    error: showError,
    unplayable: stopFor,
    stuck: () => stopFor(text.listen.interrupted),
  },
  playOnNewPlayer,
);

const mode = setting('mode');
const heardSettings = computed(() =>
  device.lightened(introduced.value ? settings.value : { ...settings.value, mode: 'typical' }),
);
let typicalVolumeDb = 0;
let howled = false;
/** Asking for permission can take any time, and the user may want something else by then. */
let microphoneRequest: object | undefined;
const player = signal<Player | undefined>(undefined);

/** Returns false where it was held back. */
export function setVolume(db: number): boolean {
  if (heardSettings.value.mode === 'typical') typicalVolumeDb = db;
  volumeDb.value = Math.min(db, typicalVolumeDb);
  return volumeDb.value === db;
}

export const recentSounds = async () => player.value?.recentSounds();

function releaseMicrophone(): void {
  closeMicrophone(microphone.value);
  microphone.value = undefined;
  player.value?.listenTo(undefined);
}

export function pause(): void {
  microphoneRequest = undefined;
  playing.value = false;
  void player.value?.setPlaying(false);
  // The fade-out still needs the microphone.
  const open = microphone.value;
  if (open)
    setTimeout(
      () => microphone.value === open && !playing.value && releaseMicrophone(),
      FADE_OUT_MS,
    );
}

function stopFor(error: unknown): void {
  pause();
  showError(error);
}

function playOnNewPlayer(): void {
  const wasPlaying = playing.value;
  player.value = status.value = backend.value = undefined;
  playing.value = false;
  if (wasPlaying) play(source.value);
}

function onStatus(next: EngineStatus): void {
  status.value = next;
  if (!player.value?.shouldPlay || next.playing) return;
  pause();
  howled = next.howled;
  if (howled) showError(text.scene.howled);
}

async function chooseMicrophone(): Promise<void> {
  const request = (microphoneRequest = {});
  const opened = microphone.value ?? (await openMicrophone());
  if (request !== microphoneRequest) return closeMicrophone(opened);
  microphone.value = opened;
  chooseSource({ kind: 'microphone' });
  for (const track of opened.stream.getAudioTracks())
    track.onended = () => stopFor(text.scene.microphoneLost);
}

async function start(next: Source): Promise<void> {
  playing.value = true;
  predictAgain();
  const opening = device.open();
  const [live] = await Promise.all([
    opening,
    next.kind === 'microphone' ? chooseMicrophone() : chooseSource(next),
  ]);
  // The device's rate may have changed meanwhile, and another start taken over.
  if (!device.isOpen(opening)) return;
  player.value = live;
  live.listenTo(microphone.value?.stream);
  await live.update(heardSettings.value, source.value, volumeDb.value);
  // Pause may have been pressed meanwhile.
  if (!playing.peek()) return releaseMicrophone();
  await live.setPlaying(true);
  if (mode.value === 'typical') introduced.value = true;
  else setTimeout(() => (introduced.value ||= playing.value), INTRODUCTION_MS);
}

/** A lone sentence gives way to its scene, and a howl takes back the word on headphones. */
function resumed(): Source {
  const { kind } = source.value;
  return kind === 'sentence' || (kind === 'microphone' && howled)
    ? { kind: 'scene' }
    : source.value;
}

/** Call it from a user's gesture. */
export function play(next = resumed()): void {
  howled = false;
  if (next.kind === 'microphone' && device.displaysShed.value) device.restore();
  const wasPlaying = playing.value;
  start(next).catch((error: unknown) => {
    if (!wasPlaying) pause();
    showError(error);
  });
}

export function togglePlaying(): void {
  if (playing.value) pause();
  else play();
}

export function chooseSource(next: Source): void {
  microphoneRequest = undefined;
  batch(() => {
    if (next.kind !== source.value.kind) trace.value = [];
    source.value = next;
  });
  if (next.kind !== 'microphone' && microphone.value) releaseMicrophone();
}

export function chooseScene(scene: Settings['scene']): void {
  batch(() => {
    change(sceneSettings(scene));
    if (!inScene(source.value)) chooseSource({ kind: 'scene' });
  });
}

// These views have no Pause button, and no sign of an open microphone.
effect(() => {
  if (['summary', 'credits', 'benchmark'].includes(view.value)) untracked(pause);
});
effect(() => {
  player.value?.setMonitoring(!device.displaysShed.value);
  if (device.displaysShed.value) [trace.value, spectrum.value] = [[], undefined];
});
microphone.subscribe(() => device.checkRateSoon());
effect(() => void player.value?.update(heardSettings.value, source.value, volumeDb.value));
