import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { after, test } from 'node:test';
import { loadRecogniser } from '../../../web/node/recogniser.ts';
import expected from '../../fixtures/recogniser/expected.json' with { type: 'json' };
import { speech } from '../support.ts';
import { ANSWERS, TOY, toyFile, toyHub } from '../toy-recogniser.ts';
import { workspace } from './workspace.ts';

const { path, run, put, write } = workspace();
const hub = await toyHub();
after(hub.close);
Object.assign(process.env, { HF_ENDPOINT: hub.url, EARSHOT_CACHE: path('cache') });
const CACHED = 'cache/models/earshot/toy';
const load = (allowDownload: boolean) => loadRecogniser({ allowDownload }, toyFile);

test('the graphs and the beam search give what transformers does', async () => {
  const recogniser = await loadRecogniser({ recogniser: TOY }, toyFile);
  const sweep = (_: unknown, i: number) =>
    0.1 * Math.sin((i * i) / 20000) + 0.003 * Math.sin(i * i);
  const found = await recogniser.recognise(Float32Array.from({ length: 16123 }, sweep));
  assert.equal(found.text, `s café${' soup'.repeat(6)}`);
  for (const layer of ['frontEnd', 'encoder', 'decoder'] as const) {
    const values = found[layer].values.filter((_, i) => i % 7 === 0);
    assert.equal(values.length, expected.layers[layer].length);
    expected.layers[layer].forEach((x, i) =>
      assert.ok(Math.abs(x - Number(values[i])) < 1e-3, layer),
    );
  }
  const { beam, perToken, english } = expected;
  const chances = perToken.map((log, i) => Math.exp(log * Number(beam[i]?.length)));
  const sum = (values: number[]) => values.reduce((a, b) => a + b);
  const entropy = -sum(chances.map((chance, i) => chance * Number(perToken[i]))) / sum(chances);
  assert.ok(Math.abs(found.confidence / (english * Math.exp(Number(perToken[0]))) - 1) < 1e-3);
  assert.ok(Math.abs(found.entropy - Math.min(entropy - Math.log(english), Math.log(19))) < 1e-3);
});

test('a download needs permission, leaves nothing if it fails, and happens once', async () => {
  await assert.rejects(load(false), /--allow-download/);
  assert.deepEqual(hub.asked, []);
  const faults = {
    missing: /status 404/,
    changed: /SHA-256 differs/,
    short: /bytes instead of/,
    long: /sent too much/,
    cut: /connection failed/,
  };
  for (const [name, message] of Object.entries(faults)) {
    hub.answer = ANSWERS[name as keyof typeof faults];
    await assert.rejects(load(true), message);
    assert.deepEqual(readdirSync(path(CACHED)), ['vocab.json']);
  }
  hub.answer = ANSWERS.whole;
  await load(true);
  assert.equal(hub.asked.splice(0).at(-1), '/earshot/toy/resolve/main/model.safetensors');
  await load(true);
  await load(false);
  assert.deepEqual(hub.asked, []);

  const weights = readFileSync(path(`${CACHED}/model.safetensors`));
  write(`${CACHED}/model.safetensors`, Buffer.from(weights).fill(7, 9000, 9001));
  await assert.rejects(load(false), /damaged.*--allow-download replaces it/);
  await load(true);
  assert.deepEqual(readFileSync(path(`${CACHED}/model.safetensors`)), weights);
  rmSync(path('cache'), { recursive: true });
});

test('the commands refuse, with one line, what the recogniser cannot do', async () => {
  await put('in/a.wav', await speech(16000, 1));
  write('other/vocab.json', '{}');
  const refusals = {
    'score in/a.wav --metric asr-confidence': /152 MB.*--recogniser/,
    'score in/a.wav --metric asr-words': /--reference.*words/,
    'score in/a.wav --metric asr-similarity --words fish': /--reference\)\.$/m,
    'score in/a.wav --metric asr-words --words ...': /must have a word/,
    'score in/a.wav --metric asr-words --words fish --recogniser nowhere': /nowhere.vocab.json/,
    'batch in --metric asr-entropy --recogniser other --out out.csv': /vocab.json is damaged/,
  };
  for (const [line, message] of Object.entries(refusals)) {
    const { status, stdout, stderr } = run(line);
    assert.deepEqual([status, stdout, stderr.trim().split('\n').length], [1, '', 1], line);
    assert.match(stderr, message);
  }
  assert.ok(!existsSync(path('out.csv')));
});

const folder = process.env.EARSHOT_RECOGNISER;
const skip = !folder && 'EARSHOT_RECOGNISER does not name a folder with openai/whisper-tiny';

test('Whisper itself gets a clear sentence, and finds no words in noise', { skip }, async () => {
  const score = (line: string) =>
    JSON.parse(run(`score ${line} --recogniser ${folder} --json`).stdout) as Record<string, number>;
  await put('said.wav', await speech(16000, 2.9));
  const same = score('said.wav --reference said.wav --metric asr-similarity,asr-confidence');
  assert.ok(Number(same['asr-similarity']) > 0.9999 && Number(same['asr-confidence']) > 0.6);
  assert.deepEqual(score('said.wav --metric asr-words --words fresh,fish,soup,market'), {
    'asr-words': 0.75,
  });
  for (const noise of ['cafe', 'baby', 'music', 'steady']) {
    const scores = score(`${process.cwd()}/web/sounds/${noise}.mp3 --metric asr-confidence`);
    assert.ok(Number(scores['asr-confidence']) < 0.15, noise);
  }
});
