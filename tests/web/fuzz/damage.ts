// Damages good files at random. A reader must then give a sound value, or an InputError.
import * as fc from 'fast-check';
import { InputError } from '../../../web/formats/input-error.ts';
import { seeded } from '../arbitraries.ts';

const place = fc.noBias(fc.nat(1e6));
const oneOf = <T>(choices: T[]) => fc.noBias(fc.constantFrom(...choices));
const several = <T>(edit: fc.Arbitrary<T>) => fc.array(edit, { minLength: 1, maxLength: 3 });

const NAMES = [
  '',
  '__proto__',
  'constructor',
  'toString',
  'length',
  'none',
  'generic',
  'left',
  'R',
];
const NUMBERS = [0, -1, 0.5, 1e-320, 120, 1000, 2 ** 31, 1e12, 1e308];
const WORDS = [
  ...NAMES,
  ...NUMBERS.map(String),
  ...'1e999 NaN -0 null true NR 1k 2020-13-45 \0 \ufeff � İ " , ; < > & % { } [ ]'.split(' '),
  '\n',
  '\t',
  ' ',
];
const VALUES: unknown[] = [
  ...NAMES,
  ...NUMBERS,
  null,
  true,
  [],
  {},
  [[]],
  [null],
  '{}',
  '[]',
  'null',
  { toString: 1 },
  undefined,
];

/** Words, numbers and marks are replaced, removed, repeated or copied from elsewhere. */
export const damagedText = (text: string) =>
  several(fc.tuple(place, place, oneOf(WORDS), oneOf([0, 0, 1, 2, 3, 4]))).map((edits) => {
    const tokens: string[] = text.match(/[\w.]+|[^]/g) ?? [];
    for (const [one, other, word, kind] of edits) {
      const [at, from] = [one % tokens.length, other % tokens.length];
      const copy = (count: number) => tokens.slice(from, from + count);
      const changes: [number, string[]][] = [
        [1, [word]],
        [1, copy(1)],
        [0, [word]],
        [1 + (other % 20), []],
        [0, copy(one % 40)],
      ];
      const [removed = 0, added = []] = changes[kind] ?? [];
      tokens.splice(at, removed, ...added);
    }
    return tokens.join('');
  });

type Node = Record<string, unknown>;
function slotsOf(node: unknown): [Node, string][] {
  if (typeof node !== 'object' || node === null) return [];
  return Object.entries(node).flatMap(([key, inner]) => [[node as Node, key], ...slotsOf(inner)]);
}

/** The JSON stays valid: a value is replaced, by a strange one or by that of another field of its name. */
export const damagedJson = (value: unknown) =>
  several(fc.tuple(place, place, oneOf(VALUES), fc.boolean())).map((edits) => {
    const root: Node = { value: structuredClone(value) };
    for (const [one, other, strange, borrow] of edits) {
      const slots = slotsOf(root);
      const [parent, key] = slots[one % slots.length] ?? [root, 'value'];
      const alike = slots.filter(([, name]) => name === key).map(([node]) => node[key]);
      parent[key] = structuredClone(borrow ? alike[other % alike.length] : strange);
    }
    return JSON.stringify(root.value) ?? '';
  });

/** Half of the changes are in the first 128 bytes, where the headers are. */
export const damagedBytes = (bytes: Buffer) =>
  several(
    fc.tuple(
      place,
      fc.boolean(),
      oneOf([[0], [1], [0x7f], [0xff], [0, 0, 0, 0], [0xff, 0xff, 0xff, 0xff], []]),
    ),
  ).map((edits) => {
    let copy = Buffer.from(bytes);
    for (const [one, early, patch] of edits) {
      const at = one % Math.min(copy.length || 1, early ? 128 : Infinity);
      if (patch.length === 0) copy = copy.subarray(0, at);
      else Buffer.from(patch).copy(copy, at);
    }
    return copy;
  });

/** A message that quotes a fault of the program names no cause. */
const OUR_FAULT =
  /Cannot read prop|is not a function|is not iterable|out of range|outside buffer|Invalid (typed )?array|Cannot convert/;

export function survives<Input>(
  inputs: fc.Arbitrary<Input>[],
  runs: number,
  use: (input: Input) => Promise<unknown>,
): Promise<void> {
  const property = fc.property(fc.noBias(fc.oneof(...inputs)), async (input) => {
    await use(input).catch((error: unknown) => {
      if (!(error instanceof InputError) || OUR_FAULT.test(error.message)) throw error;
    });
  });
  return fc.assert(property, seeded(runs));
}
