// The fields that a study file is made of, and the words for what can be wrong with them.
import * as v from 'valibot';
import { InputError } from '../input-error.ts';
import { limitBytes } from '../limits.ts';
import { between } from '../schema.ts';

export function described<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.pipe(schema, v.description(description));
}

/** It goes into column values and file names. */
export const name = v.pipe(
  v.string(),
  v.regex(
    /^[A-Za-z][A-Za-z0-9_-]{0,39}$/,
    'must start with a letter, and have at most 40 letters, digits, - and _',
  ),
);

export function textUpTo(most: number) {
  return v.pipe(
    v.string(),
    v.minLength(1, 'must not be empty'),
    v.maxLength(most, `may have at most ${most} characters`),
  );
}

export function listOf<Item extends v.GenericSchema>(item: Item, least: number, most: number) {
  const message = `must have ${least === most ? least : `from ${least} to ${most}`} entries`;
  return v.pipe(v.array(item), v.minLength(least, message), v.maxLength(most, message));
}

export function names(least: number, most: number) {
  return v.pipe(
    listOf(name, least, most),
    v.check((list) => new Set(list).size === list.length, 'must not name anything twice'),
  );
}

export function whole(least: number, most: number) {
  return v.pipe(between(least, most, ''), v.integer('must be a whole number'));
}

/** Like a union, but a fault inside the object or list is named. */
export function stringOr<Text extends v.GenericSchema<string>, Other extends v.GenericSchema>(
  text: Text,
  other: Other,
) {
  return v.lazy((input) => {
    if (typeof input === 'string') return text;
    return typeof input === 'object' && input !== null ? other : v.union([text, other]);
  });
}

export const line = textUpTo(500);
export const prose = described(
  stringOr(textUpTo(50_000), listOf(textUpTo(10_000), 1, 200)),
  'Plain text, or a list of paragraphs.',
);

export const soundFile = v.pipe(
  textUpTo(200),
  v.check(
    (path) => !/^([/\\]|[A-Za-z]:)|(^|[/\\])\.\.([/\\]|$)/.test(path),
    "must be a path inside the study file's folder, such as sounds/talk.wav",
  ),
  v.description('A WAV, FLAC or MP3 file, as a path from the study file.'),
);

const TYPES: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  boolean: 'true or false',
  Array: 'a list in [ ]',
  Object: 'an object in { }',
};

export function plainWords({ type, expected, message }: v.BaseIssue<unknown>): string {
  if (type === 'strict_object' && expected === 'never') return 'is not a field that Earshot knows';
  const choices = expected?.replace(/^\(|\)$/g, '').split(' | ');
  return choices ? `must be ${choices.map((one) => TYPES[one] ?? one).join(' or ')}` : message;
}

/** A wrongly decoded file would otherwise show participants mangled text. */
export async function utf8Of(file: Blob, mostBytes: number, what: string): Promise<string> {
  limitBytes(file.size, mostBytes, what);
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InputError('The file is not UTF-8 text. Save it again as UTF-8.', { cause });
  }
  if (!text.trim()) throw new InputError('The file is empty.');
  return text;
}
