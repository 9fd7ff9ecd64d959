// A study's digest, which ties results to it. It changes with anything that participants see or hear,
// but for the contact.
import { hash } from 'node:crypto';
import type { PublishedStudy, Study } from '../../formats/trial/study.ts';
import { OWN } from '../../trial/sound/material.ts';

type Content = Pick<PublishedStudy, 'study' | 'sounds'>;

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The address of a researcher's sound is the hash of its content. */
const ownAmong = (sounds: Content['sounds']) =>
  Object.entries(sounds).filter(([name]) => name.startsWith(OWN));

export function digestOf({ study, sounds }: Content): string {
  const own = Object.fromEntries(ownAmong(sounds));
  return hash('sha256', JSON.stringify([{ ...study, contact: undefined }, own], withSortedKeys));
}

/** Results of format version 1 may have this one, which depends on the order of the study's keys. */
function orderedDigestOf({ study, sounds }: Content): string {
  const own = ownAmong(sounds).map(([, address]) => address);
  return hash('sha256', JSON.stringify([{ ...study, contact: undefined }, [...new Set(own)]]));
}

/** Whether a digest is this study's. `saved` is the copy of the study that was kept with it. */
export type GoesBy = (digest: string, saved?: Study) => boolean;

export function namesOf({ study, sounds, digest: own }: PublishedStudy): GoesBy {
  const known = [own, orderedDigestOf({ study, sounds })];
  return (digest, saved) =>
    known.includes(digest) ||
    (!!saved &&
      digestOf({ study: saved, sounds }) === own &&
      orderedDigestOf({ study: saved, sounds }) === digest);
}
