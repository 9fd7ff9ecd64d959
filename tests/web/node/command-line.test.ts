import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import type { Fitting } from '../../../web/formats/fitting.ts';
import { readAudio, writeWav } from '../../../web/node/audio/file.ts';
import type { Audio } from '../../../web/runtime/audio.ts';
import { core, left, levelDb, shipped, speech, tone } from '../support.ts';

const PROGRAM = resolve('dist/node/earshot.js');
const folder = mkdtempSync(join(tmpdir(), 'earshot-'));
after(() => rmSync(folder, { recursive: true }));

const run = (line: string) =>
  spawnSync(PROGRAM, line.split(' '), { cwd: folder, encoding: 'utf8' });
const put = (name: string, audio: Audio) => writeWav(join(folder, name), audio);

function json<Value = Record<string, number>>(line: string): Value {
  const { status, stdout, stderr } = run(`${line} --json`);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout) as Value;
}

async function processed(input: string, options = ''): Promise<Audio> {
  json(`process ${input} out.wav ${options}`.trim());
  return readAudio(join(folder, 'out.wav'));
}

function near(found: number | undefined, expected: number, within: number): void {
  assert.ok(
    Math.abs((found ?? NaN) - expected) <= within,
    `${found} is not ${expected} ± ${within}`,
  );
}

const talk = await speech(22050, 4);
const mono = (samples: ArrayLike<number>): Audio => ({
  ...talk,
  channels: [Float32Array.from(samples)],
});
await put('talk.wav', talk);
await put('silence.wav', mono(new Float32Array(44100)));
await put('short.wav', mono(left(talk).slice(9000, 13000)));
await put('tone.wav', tone(2000, 48000, 1));
writeFileSync(join(folder, 'empty.wav'), '');
writeFileSync(join(folder, 'words.wav'), 'not a sound');
writeFileSync(
  join(folder, 'ears.csv'),
  'Hz,Right,Left\n250,10,40\n500,15,40\n1000,25,50\n2000,35,60\n4000,50,70\n6000,60,80\n',
);

test('what `listener` and `fit` print can be given back to them', () => {
  const listener = json('listener ears.csv');
  writeFileSync(join(folder, 'listener.json'), JSON.stringify(listener));
  assert.deepEqual(json('listener listener.json'), listener);
  const fitting = json<Fitting>('fit --listener listener.json --method nal-r');
  assert.deepEqual(
    fitting.right.gainsDb.filter((_, i) => i !== 3 && i !== 5),
    [0, 0.4, 12.5, 13.6, 17.25, 20.35],
  );
  writeFileSync(join(folder, 'fitting.json'), JSON.stringify(fitting));
  assert.deepEqual(json('fit --method fitting.json'), fitting);
});

test('with no loss and no aid, the sound comes back as it went in', async () => {
  const output = await processed('talk.wav');
  assert.equal(output.rateHz, talk.rateHz);
  assert.equal(output.channels.length, 1);
  assert.ok(
    left(output).length === left(talk).length &&
      left(output).every((x, i) => Math.abs(x - (left(talk)[i] ?? NaN)) < 1e-6),
  );
});

test('--full-scale keeps the scale, and without it the file is turned down to be safe', async () => {
  const aided = '--listener N5 --aid nal-r --no-loss';
  near(
    levelDb(left(await processed('tone.wav', `${aided} --full-scale 80`)).subarray(9600)),
    -20 + 35.05,
    0.1,
  );
  near(levelDb(left(await processed('tone.wav', aided))), -14, 0.1);
  near(json(`process tone.wav out.wav ${aided}`).fullScaleDbSpl, 85 + 35.05 - 6, 0.2);
});

test('ears that differ make a mono file stereo', async () => {
  const [worse = left(talk), better = left(talk)] = (
    await processed('talk.wav', '--listener ears.csv')
  ).channels;
  assert.ok(levelDb(worse) < levelDb(better) - 10);
});

test('any valid audio succeeds, at its own rate and length', async () => {
  const awkward: Audio[] = [
    mono([]),
    mono([0.1, -0.1, 0.2]),
    mono(new Float32Array(5000)),
    mono(left(talk).map((x, i) => (i % 999 ? x : NaN))),
    mono(left(talk).map((x) => x * 1e-9)),
    tone(500, 8000, 0.5),
    tone(500, 192000, 0.2),
    { ...talk, channels: Array.from({ length: 6 }, () => left(talk)) },
  ];
  for (const audio of awkward) {
    await put('awkward.wav', audio);
    const output = await processed(
      'awkward.wav',
      '--listener S2 --aid camfit --denoiser wiener --lowering huber-2',
    );
    assert.deepEqual([output.rateHz, left(output).length], [audio.rateHz, left(audio).length]);
    assert.ok(left(output).every((x) => Math.abs(x) <= 1));
    assert.equal(left(output).some(Boolean), left(audio).some(Boolean));
  }
});

test('`score` aligns the files, whatever their delay, length and rate', async () => {
  const faster = left(await speech(48000, 4));
  await put('late.wav', {
    rateHz: 48000,
    channels: [
      Float32Array.from([...new Float32Array(61234), ...faster, ...new Float32Array(999)]),
    ],
  });
  await put('early.wav', mono(left(talk).subarray(777)));
  for (const file of ['late.wav', 'early.wav']) {
    for (const value of Object.values(
      json(`score ${file} --reference talk.wav --metric haspi,stoi,estoi`),
    ))
      near(value, 1, 0.01);
  }
});

test('a silent file scores at the bottom, and a listener lowers every measure', () => {
  const all = '--reference talk.wav --metric haspi,stoi,estoi,words';
  for (const value of Object.values(json(`score silence.wav ${all}`))) near(value, 0, 0.005);
  const {
    haspi = 1,
    stoi = 1,
    estoi = 1,
    words = 100,
  } = json(`score talk.wav ${all} --listener N4`);
  assert.ok(Math.max(haspi, stoi, estoi, words / 100) < 0.9);
});

test('DHASP gives no gain to a normal ear, a bounded one and a note to a dead ear, and helps N4 in noise', async () => {
  const { status, stdout, stderr } = run('fit --listener one-deaf-ear --method dhasp --json');
  const { left: dead, right: normal } = JSON.parse(stdout) as Fitting;
  assert.ok(
    status === 0 &&
      normal.gainsDb.every((db) => db === 0) &&
      dead.gainsDb.every((db) => db >= 0 && db <= 80),
  );
  assert.match(stderr, /left ear has too little hearing/);
  const clean = await speech(24000, 12);
  const noise = (await shipped('street', 24000))[0]?.slice(0, left(clean).length) ?? left(clean);
  const atPlus5 = 10 ** ((levelDb(left(clean)) - levelDb(noise) - 5) / 20);
  await put('clean.wav', clean);
  await put('noisy.wav', { ...clean, channels: [core.mixed([left(clean), noise], [1, atPlus5])] });
  const common = `--listener N4 --full-scale ${65 - levelDb(left(clean))}`;
  const haspi = async (aid: string) => {
    await processed('noisy.wav', `${common} --aid ${aid} --no-loss`);
    return json(`score out.wav --reference clean.wav ${common}`).haspi ?? NaN;
  };
  assert.ok((await haspi('dhasp')) > (await haspi('nal-r')) + 0.02);
});

const REFUSALS: [string, RegExp][] = [
  ['process missing.wav no.wav', /missing\.wav: no such file/],
  ['process empty.wav no.wav', /empty/],
  ['process words.wav no.wav', /not audio/],
  ['process talk.wav no.wav --listener N9', /neither a file nor a preset/],
  ['process talk.wav no.wav --aid best', /neither a file nor a method/],
  ['process talk.wav no.wav --denoiser words.wav', /cannot load the model/],
  ['process talk.wav no.wav --denoiser mvdr', /compares the two ears, but this sound is mono/],
  ['process talk.wav no.wav --denoiser best', /no denoiser or file "best"/],
  ['process talk.wav no.wav --level loud', /number from 0 to 140/],
  ['process talk.wav no.wav --level 60 --full-scale 100', /cannot be used with/],
  ['process talk.wav no.wav --aid nal-r --lowering compression:99', /cutoffHz must be from 1000/],
  ['score talk.wav --metric stoi', /--reference/],
  ['score talk.wav --reference talk.wav --metric pesq', /no metric "pesq"/],
  ['score talk.wav --reference silence.wav --metric stoi', /reference is silent/],
  ['score talk.wav --reference silence.wav --metric haspi', /reference is silent/],
  ['score short.wav --reference short.wav --metric estoi', /too short/],
  ['fit --listener N3 --method dhasp --speech silence.wav', /silent/],
  ['fit --listener N3 --method dhasp --speech short.wav', /too short/],
  ['fit --listener N3 --method dhasp --noise silence.wav', /noise .* is silent/],
];
for (const [line, cause] of REFUSALS) {
  test(`refusal: ${line}`, () => {
    const { status, stdout, stderr } = run(line);
    assert.deepEqual([status, stdout, stderr.trim().split('\n').length], [1, '', 1], stderr);
    assert.match(stderr, cause);
    assert.ok(!existsSync(join(folder, 'no.wav')));
  });
}

test('`serve` prints its address on loopback, and serves the page and nothing above it', async (t) => {
  const server = spawn(PROGRAM, ['serve', '--port', '0']);
  t.after(() => server.kill());
  const url =
    /http:\/\/127\.0\.0\.1:\d+\//.exec(String(await once(server.stdout, 'data')))?.[0] ?? '';
  assert.match(await (await fetch(url)).text(), /<title>Earshot/);
  assert.equal((await fetch(`${url}core.wasm`)).headers.get('content-type'), 'application/wasm');
  assert.equal((await fetch(`${url}..%2fnode/earshot.js`)).status, 404);
});

test('a score does not depend on the scale of the samples', async () => {
  const scored = (name: string) => json(`score ${name} --reference ${name} --listener N3`).haspi;
  for (const scale of [1e30, 1e-30]) {
    await put('scaled.wav', mono(left(talk).map((x) => x * scale)));
    near(scored('scaled.wav'), scored('talk.wav') ?? NaN, 0.001);
  }
});
