import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { readAudio } from '../../../web/node/audio/file.ts';
import { pascalsPerUnit } from '../../../web/runtime/levels.ts';
import { render } from '../../../web/runtime/render.ts';
import { inPieces } from '../../../web/runtime/sound-stream.ts';
import { prescribe, presetNamed } from '../../../web/runtime/tables.ts';
import { core, left, speech } from '../support.ts';
import { workspace } from './workspace.ts';

const PROGRAM = resolve('dist/node/earshot.js');
const { path, put, run, write } = workspace();
const leftovers = () => readdirSync(path('.')).filter((name) => /\.tmp$|^no\.wav$/.test(name));

/** Stereo 16-bit silence at 48 kHz, as a writer to a pipe leaves it. It takes no room on disk. */
function longSilence(name: string, frames: number): string {
  const format = readFileSync('tests/fixtures/audio/s16le.wav').subarray(12, 36);
  format.writeUInt32LE(48000, 12);
  write(
    name,
    Buffer.concat([Buffer.from('RIFF\0\0\0\0WAVE'), format, Buffer.from('data\0\0\0\0')]),
  );
  truncateSync(path(name), 44 + 4 * frames);
  return path(name);
}

test('however a sound is cut up, `inPieces` gives its samples in order and then silence', async () => {
  const size = fc.integer({ min: 1, max: 9 });
  const property = fc.property(
    fc.array(fc.nat(20)),
    size,
    fc.nat(99),
    async (cuts, step, frames) => {
      let count = 0;
      const parts = cuts.map((length) => [Float32Array.from({ length }, () => ++count)]);
      const sound = { rateHz: 1, channelCount: 1, frames: count, pieces: () => parts };
      const found: number[] = [];
      for await (const [samples = []] of inPieces(sound, step, frames)) {
        assert.equal(samples.length, Math.min(step, frames - found.length));
        found.push(...samples);
      }
      assert.deepEqual(
        found,
        Array.from({ length: frames }, (_, i) => (i < count ? i + 1 : 0)),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a file that is processed onto itself gets the samples that it would in memory', async () => {
  const loss = presetNamed(core, 'N5');
  const fitting = prescribe(core, 'nal-r', loss);
  for (const rateHz of [11025, 44100]) {
    const talk = await speech(rateHz, 4);
    await put('talk.wav', talk);
    const { stdout } = run('process talk.wav talk.wav --listener N5 --aid nal-r --no-loss --json');
    const { turnedDownDb } = JSON.parse(stdout) as { turnedDownDb: number };
    assert.ok(turnedDownDb > 10);
    const scale = pascalsPerUnit(core, talk, { levelDbSpl: 65 });
    const { channels } = await render(core, talk, { fitting, pascalsPerUnit: scale });
    const expected = core.mixed(channels, [10 ** (-turnedDownDb / 20)]);
    assert.deepEqual(left(await readAudio(path('talk.wav'))), expected);
  }
});

test('a long MP3 has no seams: joined copies of one sound decode alike', async () => {
  const one = readFileSync('tests/fixtures/audio/mpeg2.mp3');
  const decoded = async (copies: number) => {
    write('long.mp3', Buffer.concat(new Array<Buffer>(copies).fill(one)));
    return left(await readAudio(path('long.mp3')));
  };
  const [short, long] = [await decoded(3), await decoded(330)];
  const period = (long.length - short.length) / 327;
  assert.ok(long.length > 3000 * 576 && long.subarray(-period).some(Boolean));
  assert.deepEqual(long.subarray(2 * period), long.subarray(period, -period));
});

test('a sound of 200 MB as floats is processed in less memory than that', () => {
  const report =
    'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const command = [
    '--import',
    report,
    PROGRAM,
    'process',
    longSilence('long.wav', 25e6),
    path('out.wav'),
  ];
  // A process inherits its parent's peak memory, so a small shell comes between.
  const { stderr } = spawnSync('sh', ['-c', '"$@"; exit', 'sh', process.execPath, ...command]);
  assert.ok(Number(String(stderr)) * 1024 < 200e6, String(stderr));
  assert.ok(statSync(path('out.wav')).size > 200e6);
});

test('a sound that would not fit a WAV file is refused from its header', () => {
  const { status, stderr } = run(`process ${longSilence('long.wav', 2 ** 29)} no.wav`);
  assert.deepEqual([status, leftovers()], [1, []]);
  assert.match(stderr, /too long, since a WAV file holds at most 4 GB/);
});

test('Ctrl-C leaves no partial file', async () => {
  const child = spawn(PROGRAM, [
    'process',
    longSilence('long.wav', 1e7),
    path('no.wav'),
    '--listener',
    'N3',
  ]);
  const exited = once(child, 'exit');
  while (child.exitCode === null && !leftovers().some((name) => statSync(path(name)).size > 1e5))
    await setTimeout(20);
  child.kill('SIGINT');
  assert.deepEqual([await exited, leftovers()], [[null, 'SIGINT'], []]);
});
