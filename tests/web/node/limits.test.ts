// Input past each limit in docs/limits.md is refused by name, by a command that the system would
// stop if it took much memory or processor time. The trial server's limits are tested with it.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zip } from '../formats/audiograms/helpers.ts';
import { cellXml, TABLE, workbook } from '../formats/audiograms/samples.ts';
import { waveformModel } from '../onnx.ts';
import { PROGRAM, studyWith } from '../trial/support.ts';

const CAPS = 'ulimit -t 20 -d 1000000; exec "$@"';
const { folder, data } = studyWith([]);
const [FILE, OUT] = [join(folder, 'input'), join(folder, 'out.wav')];
const TONE = 'tests/fixtures/audio/s16le.wav';

/** A pair is the start and the size of a file that takes no room on the disk. */
type Content = string | Buffer | Promise<Blob> | [start: string | Buffer, bytes: number];

const times = (count: number, text: string | ((i: number) => string)) =>
  typeof text === 'string'
    ? text.repeat(count)
    : Array.from({ length: count }, (_, i) => text(i)).join('');
const wavHeader = () => {
  const bytes = readFileSync(TONE);
  const end = bytes.indexOf('data') + 8;
  return bytes.fill(0xff, end - 4, end).subarray(0, end);
};
/** The ZIP's last entry says that it unpacks to this size. */
async function declaring(size: number, archive: Promise<Blob>): Promise<Blob> {
  const bytes = Buffer.from(await (await archive).arrayBuffer());
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return new Blob([bytes]);
}
/** Bytes 22 to 25 are the low bits of its count of frames. */
const endlessFlac = () => readFileSync('tests/fixtures/audio/s16.flac').fill(0x7f, 22, 26);
const study = (more: object) =>
  JSON.stringify({ title: 'x', steps: [{ type: 'consent', text: 'x' }], ...more });

const CASES: [command: string[], ...[RegExp, () => Content][]][] = [
  [
    ['listener', FILE],
    [/4 GB/, () => ['<HealthData>', 5e9]],
    [/200 MB/, () => ['<SaData>', 201e6]],
    [/20 MB/, () => times(21e6, 'a')],
    [/20 MB for one XML value/, () => `<SaData a="${times(30e6, 'a')}`],
    [/200,000 XML elements/, () => `<SaData><Session>${times(3e6, '<a/>')}`],
    [/64 levels/, () => `<SaData>${times(3e6, '<a>')}`],
    [/64 levels/, () => `{"frequenciesHz":${times(19e6, '[')}`],
    [/200 unpacked bytes/, () => zip({ 'export.xml': `<HealthData>${times(21e6, ' ')}` })],
    [
      /2,000 parts/,
      () =>
        zip(
          Object.fromEntries(
            Array.from({ length: 2001 }, (_, i) => [i ? `${i}.xml` : 'xl/workbook.xml', '']),
          ),
        ),
    ],
    [
      /5,000,000 cells/,
      () => workbook({ A: TABLE }, `<row r="1000000">${cellXml(1, 'XFD1000000')}</row>`),
    ],
    [/5,000,000 cells/, () => `a${times(19e6, ',')}`],
    [/200,000 rows/, () => `a${times(19e6, '\n')}`],
    [/100,000 audiograms/, () => `SEQN,AUXU500R,AUXU500L\n${times(100_001, (i) => `${i},5,5\n`)}`],
    [/500,000 cells in rows without/, () => times(600, `${times(1000, 'a,')}\n`)],
    [
      /100 yes\/no columns/,
      () => `Ear,Frequency,Threshold${times(101, ',Masked')}\nLeft,500,5${times(101, ',yes')}`,
    ],
    [/50 MB for an unpacked workbook/, () => declaring(51e6, workbook({ A: TABLE }))],
    [/2,000 columns/, () => times(2001, 'a,')],
    [/64 frequencies/, () => `Hz,Left,Right\n${times(10_000, (i) => `${125 + i},5,5\n`)}`],
  ],
  [
    ['process', TONE, OUT, '--aid', FILE],
    [/1 MB/, () => ['{', 2e6]],
    [/200 /, () => times(400_000, '1\n')],
  ],
  [
    ['process', TONE, OUT, '--denoiser', FILE],
    [/100 MB/, () => ['', 101e6]],
    [
      /at most 64 ms/,
      () => waveformModel({ metadata: { rate: '16000', hop: '80', delay: '1000000000' } }),
    ],
  ],
  [
    ['process', FILE, OUT],
    [/limit of 4 GB/, () => [wavHeader(), 5e9]],
    [/too long/, () => [wavHeader(), 3e9]],
    [/no fmt chunk/, () => ['RIFF\0\0\0\0WAVE', 3e9]],
    [/16 MB in a row/, () => [readFileSync('tests/fixtures/audio/mpeg1.mp3'), 3e9]],
  ],
  [
    ['score', FILE, '--reference', FILE, '--metric', 'stoi'],
    [/60 minutes/, () => [wavHeader(), 3e9]],
    [/500 million samples/, endlessFlac],
  ],
  [
    ['batch', FILE, '--metric', 'stoi', '--out', join(folder, 'out.csv')],
    [/200 MB/, () => ['signal\n', 201e6]],
    [/1,000,000 records/, () => `[${times(15e6, '{},')}{}]`],
    [/1,000,000 records/, () => times(15e6, '{}\n')],
    [/1,000,000 rows/, () => times(40e6, '\n')],
    [/50,000,000 cells/, () => times(60e6, ',')],
    [/64 levels/, () => times(15e6, '{"":')],
  ],
  [
    ['trial', 'check', FILE],
    [/2 MB/, () => ['{', 3e6]],
    [/64 levels/, () => times(1e6, '[')],
    [/from 1 to 100 entries/, () => study({ steps: Array(50_000).fill({ type: 'remove-aids' }) })],
  ],
  [
    ['trial', 'import', FILE, '--data', data],
    [/200 MB/, () => ['{', 201e6]],
    [/50,000,000 values/, () => `{${times(51e6, ',')}`],
    [/10,000,000 lines/, () => `{}\n{}${times(20e6, '\n')}`],
    [/10,000,000 objects and lists/, () => `{"records":[${times(15e6, '{},')}{}]}`],
  ],
];

async function write(content: Content): Promise<void> {
  if (content instanceof Promise) return write(Buffer.from(await (await content).arrayBuffer()));
  writeFileSync(FILE, Array.isArray(content) ? content[0] : content);
  if (Array.isArray(content)) truncateSync(FILE, content[1]);
}

for (const [command, ...cases] of CASES) {
  for (const [limit, content] of cases) {
    test(`${command[0]} refuses with ${limit}, within 1 GB and 20 s of processor time`, async () => {
      await write(content());
      const { status, stderr } = await new Promise<{ status: unknown; stderr: string }>((done) =>
        execFile('bash', ['-c', CAPS, '-', PROGRAM, ...command], (error, _, stderr) =>
          done({ status: error?.code, stderr }),
        ),
      );
      assert.match(stderr.slice(0, 500), limit);
      assert.ok((status === 1 || status === 2) && stderr.trim().split('\n').length === 1, stderr);
    });
  }
}
