// The built files that a study needs, and their sound in Node.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { PublishedStudy } from '../../formats/trial/study.ts';
import type { Core } from '../../runtime/core.ts';
import { networkOf } from '../../trial/sound/inventory.ts';
import { Decks } from '../../trial/sound/decks.ts';
import { OWN } from '../../trial/sound/material.ts';
import { pagePath, trialPath } from '../assets.ts';
import { readAudio } from '../audio/file.ts';

const PARTICIPANT_FILES = [
  'index.html',
  'icon.svg',
  'licences.txt',
  'participant.js',
  'participant.css',
  'trial-worker.js',
  'worklet.js',
  'core.wasm',
];
const NETWORK_FILES = [
  'network-worker.js',
  'ort/ort.wasm.min.mjs',
  'ort/ort-wasm-simd-threaded.mjs',
  'ort/ort-wasm-simd-threaded.wasm',
];
export const RESEARCHER_FILES = ['results.html', 'results.js', 'results.css'];

/** The trial pages' own file of that name, or else the main page's. */
export function builtPath(file: string): string {
  return existsSync(trialPath(file)) ? trialPath(file) : pagePath(file);
}

export function participantFiles({ study, sounds }: PublishedStudy): string[] {
  const network = networkOf(study);
  return [
    ...PARTICIPANT_FILES,
    ...(network ? [network.url, ...NETWORK_FILES] : []),
    ...Object.values(sounds).filter((url) => url.startsWith('sounds/')),
  ];
}

/** `folder` is the study file's. */
export function decksOf(core: Core, folder: string, rateHz: number): Decks {
  return new Decks(core, rateHz, async (name) => {
    const audio = await readAudio(
      name.startsWith(OWN) ? join(folder, name.slice(OWN.length)) : builtPath(`sounds/${name}.mp3`),
    );
    return audio.channels.map((channel) => core.resampled(channel, audio.rateHz, rateHz));
  });
}
