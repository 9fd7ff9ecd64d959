import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { readAudio, writeWav } from '../../../web/node/audio/file.ts';
import { InputError } from '../../../web/formats/input-error.ts';

const folder = fs.mkdtempSync(join(tmpdir(), 'earshot-audio-'));
after(() => fs.rmSync(folder, { recursive: true }));

const fixture = (name: string) => join(import.meta.dirname, '../../fixtures/audio', name);
const bytesOf = (name: string) => fs.readFileSync(fixture(name));

/** The extension is no help to the reader. */
function save(...parts: (Uint8Array | string)[]): string {
  const path = join(folder, 'input.bin');
  fs.writeFileSync(path, Buffer.concat(parts.map((part) => Buffer.from(part))));
  return path;
}

function chunk(id: string, body: Uint8Array, size = body.length): Buffer {
  const bytes = Buffer.alloc(8 + body.length + (body.length % 2));
  bytes.write(id);
  bytes.writeUInt32LE(size, 4);
  bytes.set(body, 8);
  return bytes;
}

const riff = (chunks: Buffer[], size?: number) =>
  chunk('RIFF', Buffer.concat([Buffer.from('WAVE'), ...chunks]), size);
const stereo16 = bytesOf('s16le.wav').subarray(12, 36);
const pcm = new Uint8Array(Int16Array.of(32767, -32768, 16384, 1).buffer);
const pcmAudio = {
  channels: [Float32Array.of(32767 / 32768, 0.5), Float32Array.of(-1, 1 / 32768)],
  rateHz: 8000,
};

const refuses = (result: Promise<unknown>, path: string, cause: RegExp) =>
  assert.rejects(result, (error) => {
    assert.ok(error instanceof InputError);
    assert.ok(error.message.includes(path), error.message);
    assert.match(error.message, cause);
    return true;
  });
const refusesToRead = (path: string, cause: RegExp) => refuses(readAudio(path), path, cause);

const tones = [
  { hz: 440, peak: 0.5 },
  { hz: 1000, peak: 0.25 },
];
const fixtures: [name: string, rateHz: number, frames: number, maxRmsError: number][] = [
  ['u8.wav', 8000, 200, 2 ** -7],
  ['s16le.wav', 8000, 200, 2 ** -16],
  ['s24le.wav', 8000, 200, 2 ** -23],
  ['s32le.wav', 8000, 200, 2 ** -25],
  ['f32le.wav', 8000, 200, 2 ** -25],
  ['f64le.wav', 8000, 200, 2 ** -25],
  ['s16.flac', 8000, 2000, 2 ** -16],
  ['s24.flac', 8000, 2000, 2 ** -23],
  ['mpeg1.mp3', 44100, 11025, 0.02],
  ['mpeg2.mp3', 16000, 4000, 0.01],
  ['vorbis.ogg', 16000, 4000, 0.01],
  ['tone.opus', 48000, 12000, 0.01],
];

for (const [name, rateHz, frames, maxRmsError] of fixtures) {
  test(`${name} keeps each tone's frequency, level, timing and length`, async () => {
    const audio = await readAudio(save(bytesOf(name)));
    assert.equal(audio.rateHz, rateHz);
    assert.deepEqual(
      audio.channels.map(({ length }) => length),
      [frames, frames],
    );
    tones.forEach(({ hz, peak }, c) => {
      const energy = audio.channels[c]!.reduce(
        (sum, sample, i) => sum + (sample - peak * Math.sin((2 * Math.PI * hz * i) / rateHz)) ** 2,
        0,
      );
      const error = Math.sqrt(energy / frames);
      assert.ok(error < maxRmsError, `channel ${c} is off by ${error}`);
    });
  });

  test(`${name} cut short gives the start of the sound, or is refused`, async () => {
    const bytes = bytesOf(name);
    const whole = await readAudio(fixture(name));
    let read = 0;
    for (let size = 1; size < bytes.length; size += size < 100 ? 11 : 197) {
      const audio = await readAudio(save(bytes.subarray(0, size))).catch((error: unknown) =>
        assert.ok(error instanceof InputError),
      );
      if (!audio) continue;
      read++;
      const start = whole.channels.map((samples) => samples.slice(0, audio.channels[0]!.length));
      assert.deepEqual(audio, { channels: start, rateHz }, `cut at ${size} bytes`);
    }
    assert.ok(read > 0);
  });
}

test('an MP3 cut at any byte of a packet is read to the packet before', async () => {
  const bytes = bytesOf('mpeg1.mp3');
  for (let size = 1290; size < 1600; size++) {
    const { channels } = await readAudio(save(bytes.subarray(0, size)));
    assert.equal(channels[0]!.length, 3 * 1152 - 1105);
  }
});

test('WAV chunks of odd size and trailing tags are passed over', async () => {
  const odd = chunk('note', Buffer.from('odd'));
  const file = riff([odd, stereo16, odd, chunk('data', pcm), odd]);
  assert.deepEqual(await readAudio(save(file, 'TAG')), pcmAudio);
});

test('a streamed WAV is read to its end', async () => {
  for (const size of [0, 0x7fffffff, 0xffffffff]) {
    const file = riff([stereo16, chunk('data', pcm, size)], size);
    assert.deepEqual(await readAudio(save(file)), pcmAudio);
  }
});

test('a WAV with no frames has empty channels', async () => {
  const file = riff([stereo16, chunk('data', new Uint8Array()), chunk('note', pcm)]);
  const { channels } = await readAudio(save(file));
  assert.deepEqual(channels, [new Float32Array(), new Float32Array()]);
});

test('tags around MP3 and FLAC do not change the sound', async () => {
  const id3v2 = 'ID3\x03\0\0\0\0\0\x03\0\0\0';
  const id3v1 = 'TAG'.padEnd(128);
  const ape = 'APETAGEX\0\0\0\0\x20'.padEnd(32, '\0');
  for (const name of ['mpeg2.mp3', 's16.flac']) {
    const tagged = save(id3v2, id3v2, '\0', bytesOf(name), ape, id3v1);
    assert.deepEqual(await readAudio(tagged), await readAudio(fixture(name)));
  }
});

test('what is not a supported audio file is refused with its cause', async () => {
  await refusesToRead(join(folder, 'missing.wav'), /no such file/);
  await refusesToRead(folder, /is a directory/);
  await refusesToRead(save(), /is empty/);
  await refusesToRead(save('Some words.'), /not audio/);
  await refusesToRead(fixture('layer2.mp2'), /no layer III audio/);
  await refusesToRead(fixture('aac.m4a'), /m4a format is not supported/);
  await refusesToRead(save(Buffer.from('\ufeffSome words.', 'utf16le')), /no layer III audio/);
});

test('a file over the limits is refused before it is decoded', async () => {
  const sparse = save(bytesOf('s16le.wav'));
  fs.truncateSync(sparse, 2 ** 32 + 1);
  await refusesToRead(sparse, /limit of 4 GB/);
  const flac = bytesOf('s16.flac');
  flac.writeUInt32BE(300e6, 22);
  await refusesToRead(save(flac), /too long/);
});

test('damage is refused, not played', async () => {
  const cases: [name: string, from: number, to: number, cause: RegExp][] = [
    ['s16le.wav', 12, 16, /no fmt chunk/],
    ['s16le.wav', 20, 22, /not supported/],
    ['s16le.wav', 22, 24, /header is damaged/],
    ['s16le.wav', 24, 28, /header is damaged/],
    ['s16.flac', 8, 42, /header is damaged/],
    ['s16.flac', 1000, 1010, /audio is damaged/],
    ['vorbis.ogg', 40, 44, /damaged/],
    ['tone.opus', 1500, 1510, /audio is damaged/],
  ];
  for (const [name, from, to, cause] of cases) {
    await refusesToRead(save(bytesOf(name).fill(0, from, to)), cause);
  }
});

test('files joined end to end are not silently cut to the first', async () => {
  await refusesToRead(save(bytesOf('tone.opus'), bytesOf('tone.opus')), /more than one stream/);
  const mp3 = bytesOf('mpeg2.mp3');
  await refusesToRead(save(mp3, bytesOf('mpeg1.mp3')), /changes part way/);
  const twice = await readAudio(save(mp3, mp3));
  assert.ok(twice.channels[0]!.length >= 8000);
});

test('decoders print nothing and leave the process as it was', () => {
  const script = `
    import { readAudio } from '${new URL('../../../web/node/audio/file.ts', import.meta.url).href}';
    const state = () => JSON.stringify([
      Object.keys(globalThis), process.env, process.exitCode, String(fetch),
      process.eventNames().map((name) => [String(name), process.listenerCount(name)]),
    ]);
    const before = state();
    for (const path of process.argv.slice(1)) await readAudio(path).catch(() => {});
    console.log(state() === before);`;
  const paths = fixtures.map(([name]) => fixture(name));
  const damaged = save(bytesOf('s16.flac').fill(0, 1000, 1010));
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ['--input-type=module', '--eval', script, ...paths, damaged],
    { encoding: 'utf8' },
  );
  assert.deepEqual({ stdout, stderr }, { stdout: 'true\n', stderr: '' });
});

test('written floats come back unchanged, past full scale and NaN too', async () => {
  const path = join(folder, 'output.wav');
  const values = [0.1, -3.5, NaN, 1e-30, Infinity, 2, -1];
  for (const [count, length] of [
    [1, 70001],
    [2, 70001],
    [3, 5],
    [2, 0],
  ] as const) {
    const channels = Array.from({ length: count }, (_, c) =>
      Float32Array.from({ length }, (_, i) => values[(i + c) % values.length]!),
    );
    await writeWav(path, { channels, rateHz: 44100 });
    assert.deepEqual(await readAudio(path), { channels, rateHz: 44100 });
    const bytes = fs.readFileSync(path);
    assert.equal(bytes.readUInt32LE(4), bytes.length - 8);
  }
});

test('writing through a link keeps the link', async () => {
  const link = join(folder, 'link.wav');
  const target = save('old');
  fs.symlinkSync(target, link);
  await writeWav(link, pcmAudio);
  assert.deepEqual(await readAudio(target), pcmAudio);
});

test('a private file stays private when it is replaced', async () => {
  const path = save('old');
  fs.chmodSync(path, 0o600);
  await writeWav(path, pcmAudio);
  assert.equal(fs.statSync(path).mode & 0o777, 0o600);
});

test('a failed write leaves nothing behind, and the old file whole', async () => {
  const old = save('old');
  const before = fs.readdirSync(folder);
  const lost = join(folder, 'missing', 'output.wav');
  await refuses(writeWav(lost, pcmAudio), lost, /no such file or directory/);
  await refuses(writeWav(folder, pcmAudio), folder, /is a directory/);
  const channels = new Array<Float32Array<ArrayBuffer>>(1024).fill(new Float32Array(2 ** 20));
  await refuses(writeWav(old, { channels, rateHz: 8000 }), old, /at most 4 GB/);
  assert.deepEqual(fs.readdirSync(folder), before);
  assert.equal(fs.readFileSync(old, 'utf8'), 'old');
});
