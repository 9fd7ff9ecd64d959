// What the page knows. Components read these signals; session.ts and analysis.ts act on them.
import { computed, signal } from '@preact/signals';
import { DEFAULT_SETTINGS, type Settings } from '../formats/settings.ts';
import { fetchAsset } from '../runtime/assets.ts';
import { instantiateCore } from '../runtime/core.ts';
import { fittingOf, listenerOf } from '../runtime/hearing.ts';
import { earsAlike } from '../runtime/render.ts';
import { SCENES, type Source } from '../runtime/scenes.ts';
import { SoundLibrary } from '../runtime/sound-library.ts';
import { text } from './text.ts';

export const coreModule = await WebAssembly.compile(await fetchAsset('core.wasm'));
export const core = await instantiateCore(coreModule);
export const sounds = new SoundLibrary();

export const settings = signal(DEFAULT_SETTINGS);
export const source = signal<Source>({ kind: 'scene' });

/** One setting, for readers that should not wake when another changes. */
export function setting<Key extends keyof Settings>(key: Key) {
  return computed(() => settings.value[key]);
}

const listenerChoice = setting('listener');
export const listener = computed(() => listenerOf(core, { listener: listenerChoice.value }));
export const fitting = computed(() => fittingOf(core, settings.value));

export function change(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
}

export function sceneSettings(scene: Settings['scene']): Partial<Settings> {
  return { scene, ...SCENES[scene].defaults };
}

export function modeName(mode: Settings['mode']): string {
  return mode === 'aided' && settings.value.device === 'implants'
    ? text.listen.implants
    : text.listen.modes[mode];
}

export type Ears = keyof typeof text.ear;
export const editedEars = signal<Ears>('both');

/** Dragging both ears at once would wipe out a difference between them. */
export function chooseEditedEars(): void {
  editedEars.value = earsAlike(listener.value) && earsAlike(fitting.value) ? 'both' : 'right';
}

export const sidesOf = (ears: Ears): ('right' | 'left')[] =>
  ears === 'both' ? ['right', 'left'] : [ears];

export const VIEWS = ['full', 'embed', 'projector', 'summary', 'credits', 'benchmark'] as const;
export const view = signal<(typeof VIEWS)[number]>('full');

export const notice = signal<{ message: string; isError: boolean } | undefined>(undefined);

export function tell(message: string): void {
  notice.value = { message, isError: false };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showError(error: unknown): void {
  notice.value = { message: messageOf(error), isError: true };
}
