import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readAudiograms } from '../../../../web/formats/audiograms/read.ts';
import { labels, LISTENER, only, refuses, zip } from './helpers.ts';
import { cellXml, workbook, HZ, TABLE } from './samples.ts';

test('a workbook is read from whichever sheet has a table', async () => {
  const file = await workbook({ About: [['Hearing test']], Results: [['Title'], [], ...TABLE] });
  assert.deepEqual((await only(file)).listener, LISTENER);
});

test('sheets may be ears, dates or people', async () => {
  const ears = { Left: [HZ, ['dB', 30, 55, 75]], Right: [HZ, ['dB', 5, 20, 40]] };
  assert.deepEqual((await only(await workbook(ears))).listener, LISTENER);
  const dates = { '2020-03-04': TABLE, '2021-03-04': TABLE };
  assert.deepEqual(await labels(await workbook(dates)), ['2021-03-04', '2020-03-04']);
  const people = { Jo: TABLE, Al: [['Date', new Date('2022-05-06')], ...TABLE] };
  assert.deepEqual(await labels(await workbook(people)), ['Listener 2, 2022-05-06', 'Listener 1']);
});

test('a large sheet is read', async () => {
  const rows = Array.from({ length: 6000 }, (_, i) => [`P${i >> 1}`, 'RL'.charAt(i % 2), 20, 40]);
  const file = await workbook({ A: [['ID', 'Ear', 500, 1000], ...rows] });
  assert.equal((await labels(file)).length, 3000);
});

test('a far-off cell is refused before it fills memory', async () => {
  const far = `<row r="1000000">${cellXml(1, 'XFD1000000')}</row>`;
  await refuses(await workbook({ A: TABLE }, far), /5,000,000 cells/);
});

test('a file past its limit is refused without being read', async () => {
  const huge = Object.defineProperty(new Blob(), 'size', { value: 5e9 });
  await assert.rejects(readAudiograms(huge), /limit of 4 GB/);
  await refuses('a'.repeat(21e6), /limit of 20 MB/);
  await refuses(`a${'\n'.repeat(300_000)}`, /200,000 rows/);
});

test('ZIP bombs are refused, whatever size they declare', async () => {
  const bomb = await zip({ 'export.xml': `<HealthData>${' '.repeat(21e6)}` });
  await refuses(bomb, /200 unpacked bytes for each packed byte/);

  const bytes = Buffer.from(await bomb.arrayBuffer());
  const UNPACKED_SIZE_OFFSET = 24;
  bytes.writeUInt32LE(1e6, bytes.lastIndexOf('PK\x01\x02') + UNPACKED_SIZE_OFFSET);
  await refuses(new Blob([bytes]), /ZIP file is damaged/);
});

test('other files are refused with the cause', async () => {
  await refuses(' \n', /empty/);
  for (const other of ['\x89PNG\0', '%PDF-1.7', '<html></html>', '{"a":1}']) {
    await refuses(other, /not in a format that Earshot reads/);
  }
  const archive = await zip({ 'a.xml': '<a/>' });
  await refuses(archive, /neither an Apple Health export nor/);
  await refuses(archive.slice(0, 60), /damaged or cut short/);
  await refuses(await zip({ 'export.xml': '<HealthData/>' }, 'secret'), /password/);
});
