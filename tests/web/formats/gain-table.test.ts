import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readFitting } from '../../../web/formats/fitting-file.ts';
import { formatGainTable } from '../../../web/formats/gain-table.ts';
import { InputError } from '../../../web/formats/input-error.ts';

const read = (...lines: string[]) => readFitting(new Blob([lines.join('\n')]));
const frequenciesHz = [500, 1000, 4000];
const compressive = (soft: number[], gainsDb: number[], loud: number[]) => ({
  frequenciesHz,
  gainsDb,
  compression: {
    softGainsDb: soft,
    loudGainsDb: loud,
    thresholdsDbSpl: [45, 45, 45],
    attackMs: 5,
    releaseMs: 50,
  },
});
const expected = {
  left: compressive([9, 20, 31], [5, 14, 24.5], [0, 8, 16]),
  right: compressive([7, 15, 28], [4, 10, 21], [-1, 5, 13]),
};

const LAYOUTS: Record<string, string[]> = {
  'frequencies across': [
    'Ear,Input,500,1000,4000',
    'Left,50,9,20,31',
    'Left,65,5,14,24.5',
    'Left,80,0,8,16',
    'Right,50,7,15,28',
    'Right,65,4,10,21',
    'Right,80,-1,5,13',
  ],
  'a title, merged ear cells, units and decimal commas': [
    '\uFEFFNAL-NL2 targets\r',
    '\r',
    'Ear;Speech;0,5 kHz;1 kHz;4 kHz\r',
    'R;Soft;7 dB;15 dB;28 dB\r',
    ';Medium;4;10;21\r',
    ';Loud;−1;5;13\r',
    'L;Soft;9;20;31\r',
    ';Medium;5;14;24,5\r',
    ';Loud;0;8;16\r',
    ';MPO;95;100;105\r',
  ],
  'a block for each ear': [
    'Left ear',
    '\t500\t1k\t4k',
    'G50\t9\t20\t31',
    'G65\t5\t14\t24.5',
    'G80\t0\t8\t16',
    '',
    'Right ear',
    '\t500\t1k\t4k',
    'G50\t7\t15\t28',
    'G65\t4\t10\t21',
    'G80\t-1\t5\t13',
  ],
  'frequencies down': [
    'Hz,Left 50,Left 65,Left 80,Right 50,Right 65,Right 80',
    '4000,31,24.5,16,28,21,13',
    '500,9,5,0,7,4,-1',
    '1000,20,14,8,15,10,5',
  ],
  'our own export': [formatGainTable(expected)],
};
for (const [name, lines] of Object.entries(LAYOUTS)) {
  test(`a gain table with ${name}`, async () => assert.deepEqual(await read(...lines), expected));
}

test('one level gives a linear fitting, and other levels are joined by straight lines', async () => {
  assert.deepEqual((await read('Hz,Both', '500,5', '1000,10', '4000,20')).right, {
    frequenciesHz,
    gainsDb: [5, 10, 20],
  });
  const { left } = await read(',500,1000,4000', 'Both 55 dB,10,10,10', 'Both 75 dB,2,2,2');
  assert.deepEqual(left, compressive([12, 12, 12], [6, 6, 6], [0, 0, 0]));
});

test('JSON is read back whole', async () => {
  const fitting = { ...expected, lowering: { kind: 'compression', cutoffHz: 3000, ratio: 6 } };
  assert.deepEqual(await read(JSON.stringify({ version: 1, ...fitting })), fitting);
});

test('frequencies may have thousands marks, and gains three decimals or exponents', async () => {
  const ear = { frequenciesHz: [250, 500, 750, 1000], gainsDb: [1.5, 2, 6.5, 12] };
  for (const lines of [
    ['Ear,250,500,750,"1,000"', 'Both,1.500,2.000,6.500,12.000'],
    ['Ear;２５０;500;750;1.000', 'Both;1,5;2;6,5;1,2E+01'],
    ['Both at 65 dB,Hz', '1.500,250', '2.000,500', '6.500,750', '12.000,"1,000"'],
  ])
    assert.deepEqual(await read(...lines), { left: ear, right: ear });
});

test('gains exactly 15 dB apart are not refused for a rounding error', async () => {
  const { left } = await read(',500,1000,4000', 'Both 50,20.1,20,20', 'Both 65,5.1,5,5');
  assert.deepEqual(left.compression?.softGainsDb, [20.1, 20, 20]);
});

const REFUSALS: [string[], RegExp][] = [
  [['Hz,Left,Right', '500,5,5', '1000,,10', '4000,20,20'], /left gain at 1000 Hz .* is missing/],
  [['Hz,Left,Right', '500,5,5', '1000,ten,10', '4000,20,20'], /"ten", not a number/],
  [['Hz,Left,Right', '500,5,5', '1000,10,95', '4000,20,20'], /right gain at 1000 Hz .* is 95 dB/],
  [['Hz,Gain', '500,5', '1000,10', '4000,20'], /which ear/],
  [['Hz,Left', '500,5', '1000,10', '4000,20'], /no gains for the right ear/],
  [[',500,1000,4000', 'Both,1,2,3', 'Both,4,5,6'], /2 gains at 500 Hz/],
  [[',500,1000,4000', 'Both 50,60,60,60', 'Both 65,20,20,20'], /over 15 dB apart/],
  [['Ear,n/a,500,1000,4000', 'Both,3,5,10,20'], /gain 3 has no frequency: its heading is "n\/a"/],
  [['Hz,Both 50,Both 65', '500,9*,5', '1000,15*,10', '4000,25*,20'], /"9\*", not a number/],
  [['hello'], /No gain table/],
  [['{"version": 2}'], /newer Earshot/],
  [
    ['{"left": {"frequenciesHz": [500], "gainsDb": [900]}}'],
    /left\.gainsDb\.0 must be from -30 to 80 dB/,
  ],
];
for (const [lines, cause] of REFUSALS) {
  test(`refusal: ${cause.source}`, () =>
    assert.rejects(
      read(...lines),
      (error) => error instanceof InputError && cause.test(error.message),
    ));
}
