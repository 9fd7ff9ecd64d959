// A listening test's responses, each with its sound: what `batch` and `calibrate` read, joined.
import { entriesOf, jobsOf } from '../../web/node/batch/run.ts';
import { readObservations } from '../../web/node/calibration/inputs.ts';
import { fromRecordsFile } from '../../web/node/records-file.ts';
import type { FilePair } from '../../web/node/scoring.ts';
import type { Core } from '../../web/runtime/core.ts';
import { InputError } from '../../web/formats/input-error.ts';
import { TRAITS, type Traits } from '../../web/runtime/learned/clip.ts';

export interface Listing {
  sounds: string;
  responses: string[];
  reference?: string;
  listeners?: string;
  traits?: string;
}

export interface Sound {
  pair: FilePair;
  traits?: Traits;
  /** Features that were kept are of no use once this changes. */
  fingerprint: string;
}

function readTraits(path: string): Promise<Map<string, Traits>> {
  return fromRecordsFile(path, ['listener'], (records) => {
    if (!TRAITS.some((name) => records.has(name)))
      throw new InputError(`It needs a column from ${TRAITS.join(', ')}.`);
    const entries = records.rows.map((row): [string, Traits] => [
      row.text('listener'),
      Object.fromEntries(TRAITS.map((name) => [name, row.number(name)])),
    ]);
    return new Map(entries);
  });
}

export async function list(core: Core, listing: Listing) {
  const options = { ...listing, listener: 'normal', level: 65, levelGiven: false };
  const batch = { ...options, metric: '', jobs: 1 };
  const entries = await entriesOf(core, listing.sounds, batch);
  const jobs = await jobsOf(core, entries, batch);
  const traits = listing.traits ? await readTraits(listing.traits) : undefined;
  // Each sound's place in the list stands in for its score, so the join gives that place.
  const bySignal = new Map(jobs.map(({ signal }, i) => [signal, i]));
  const joined = await readObservations(listing.responses, { metric: '', bySignal });
  if (traits && !joined.observations.some(({ listener }) => traits.has(listener)))
    throw new InputError(`${listing.traits} names none of the responses' listeners.`);
  if (joined.unscored > 0) console.error(`${joined.unscored} responses have no sound.`);
  return joined.observations.map(({ score: place, percent, listener, system }) => {
    const { signal, work = '', fingerprint = '' } = jobs[place] ?? {};
    if (typeof work === 'string') throw new InputError(`${signal}: ${work}`);
    if (!entries[place]?.listener)
      throw new InputError(`${signal} has no audiogram: give --listeners, or a listener column.`);
    const sound: Sound = { pair: work, traits: traits?.get(listener), fingerprint };
    return { sound, words: percent, listener, system };
  });
}
