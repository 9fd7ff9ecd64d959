// What every format is read into, before the rules that make a listener of it.
import { InputError } from '../input-error.ts';

export const EARS = ['right', 'left'] as const;
export type Ear = (typeof EARS)[number];

export interface Threshold {
  ear: Ear;
  hz: number;
  /** Absent only where there was no response and the level is not stated. */
  dbHl?: number;
  noResponse?: boolean;
  bone?: boolean;
  /** Absent where the file does not say. */
  masked?: boolean;
  /** For a format that holds the air-bone gap itself. */
  gapDb?: number;
  /** For messages: "row 3". */
  place?: string;
}

export interface HearingTest {
  thresholds: Threshold[];
  /** Tells listeners apart and is never shown, so it may be a name. */
  person?: string;
  /** Shown if it has the shape of a record number. */
  id?: string;
  /** As the file writes it. */
  date?: string;
  /** In an audiometer's file a repeated point is a retest; in a table it is a mistake. */
  hasRetests?: boolean;
  notes?: string[];
}

export const earName = (ear: Ear) => (ear === 'left' ? 'Left ear' : 'Right ear');

export const quoted = (text: string) =>
  JSON.stringify(text.length > 30 ? `${text.slice(0, 30)}…` : text);

export function numberIn(text: string | undefined, what: string): number {
  if (!text?.trim()) throw new InputError(`${what} is missing.`);
  const value = Number(text);
  if (!Number.isFinite(value)) throw new InputError(`${what} ${quoted(text)} is not a number.`);
  return value;
}
