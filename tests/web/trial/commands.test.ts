import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { readAudio } from '../../../web/node/audio/file.ts';
import { Store } from '../../../web/node/trial/store.ts';
import { loadStudy } from '../../../web/node/trial/study-file.ts';
import type { Summary } from '../../../web/trial/analysis/summary.ts';
import { core, left, levelDb } from '../support.ts';
import * as support from './support.ts';

const { exported, LEVEL, parsed, PROGRAM, recordOf, refuses, sender, serve, studyWith, succeeds } =
  support;
const FIXTURES = 'tests/fixtures/trial';
const [STUDY, RESULT] = [`${FIXTURES}/study-1.json`, `${FIXTURES}/result-1.json`];

const pilot = async (study: string, count: number, data: string) =>
  JSON.parse(
    await succeeds('trial', 'pilot', study, '--participants', `${count}`, '--data', data, '--json'),
  ) as Summary;

test('each example is written, and a simulated listener finishes it', async () => {
  for (const example of ['self-fitting', 'three-methods', 'simulated-loss']) {
    const { folder, data } = studyWith([]);
    const path = join(folder, 'new.json');
    await succeeds('trial', 'new', path, '--example', example);
    const { finished, simulated, steps } = await pilot(path, 1, data);
    assert.deepEqual([finished, simulated], [1, true]);
    assert.deepEqual(
      steps.filter(({ reached }) => reached !== 1),
      [],
    );
  }
  await refuses(/already exists/, 'trial', 'new', STUDY);
});

test('a pilot shows the benefit of an aid, and its folder takes no people', async () => {
  const conditions = { bare: { fitting: 'none' }, aided: { fitting: 'nal-r' } };
  const sentences = { type: 'sentences', conditions: ['bare', 'aided'], count: 4 };
  const study = studyWith([...LEVEL, sentences], { conditions, simulatedLoss: 'N4' });
  await pilot(study.path, 5, study.data);
  const { finished, outcomes } = await pilot(study.path, 3, study.data);
  assert.equal(finished, 8);
  assert.ok((outcomes.find(({ less }) => less === 'bare')?.interval?.[0] ?? NaN) > 20);

  const rows = await exported(study.data);
  assert.deepEqual(new Set(rows.map(({ simulated }) => simulated)), new Set(['1']));
  const scored = rows.filter(({ words, hits }) => words || hits);
  assert.deepEqual(new Set(scored.map(({ kind }) => kind)), new Set(['sentence']));
  assert.equal(new Set(scored.map(({ signal }) => signal)).size, 8 * 2 * 4);

  const server = await serve(study);
  await assert.rejects((await support.sender(server)).send(support.recordOf(0)), /never both/);
  await server.stop();
});

test('the order of a study’s keys does not matter, even to a folder whose digest depended on it', async () => {
  const scenes = { b: { snrDb: 1 }, a: { snrDb: 2 } };
  const first = studyWith([], { scenes });
  const sorted = studyWith([], { scenes: { a: scenes.a, b: scenes.b } });
  const swapped = studyWith([], { scenes: { a: scenes.b, b: scenes.a } });
  const [one, other] = await Promise.all([first, sorted].map(({ path }) => loadStudy(core, path)));
  assert.ok(one && other);
  assert.equal(one.published.digest, other.published.digest);

  const digest = hash('sha256', JSON.stringify([one.published.study, []]));
  const store = new Store(first.data, { ...one, published: { ...one.published, digest } });
  store.put([(await sender({ url: '', digest })).result(recordOf(0))]);
  store.close();
  const server = await serve({ ...sorted, data: first.data });
  assert.equal(server.digest, digest);
  await server.stop();
  await refuses(/another study/, 'serve', '--study', swapped.path, '--data', first.data);
});

test('the first versions of the study, result and database formats are still read', async () => {
  const [imported, kept] = [studyWith([]).data, studyWith([]).data];
  await succeeds('trial', 'import', RESULT, '--data', imported, '--study', STUDY);
  cpSync(`${FIXTURES}/results-1.sqlite`, join(kept, 'results.sqlite'));
  const rows = await exported(kept);
  assert.deepEqual(await exported(imported), rows);
  const sentence = rows.find(({ kind }) => kind === 'sentence');
  assert.deepEqual([sentence?.response, sentence?.simulated], ['the words that I heard', '0']);
  assert.match(await succeeds('trial', 'import', RESULT, '--data', kept), /added 0 records/);

  await refuses(
    /holds real participants/,
    'trial',
    'pilot',
    STUDY,
    '--participants',
    '1',
    '--data',
    kept,
  );
  await refuses(/another study/, 'serve', '--study', studyWith([]).path, '--data', kept);
  await succeeds('trial', 'delete', imported, sentence?.participant ?? '');
  assert.deepEqual(await exported(imported), []);
  new DatabaseSync(join(kept, 'results.sqlite')).exec('PRAGMA user_version = 2');
  await refuses(/newer Earshot/, 'trial', 'export', kept);
});

test('each sentence is rendered with the gain that its listener had', async () => {
  const flat = { frequenciesHz: [1000], gainsDb: [10] };
  const conditions = { bare: { fitting: 'none' }, ten: { fitting: { left: flat, right: flat } } };
  const scenes = { dry: { like: 'booth', noise: 'none' } };
  const sentences = { type: 'sentences', conditions: ['bare', 'ten'], scenes: ['dry'], count: 1 };
  const { path, data, folder } = studyWith([{ type: 'audiogram' }, ...LEVEL, sentences], {
    conditions,
    scenes,
  });
  await pilot(path, 1, data);
  const out = join(folder, 'heard');
  await succeeds('trial', 'render', path, '--data', data, '--out', out);
  const manifest = parsed(readFileSync(join(out, 'manifest.csv'), 'utf8'));
  const answers = (await exported(data)).filter(({ signal }) => signal);
  assert.deepEqual(
    manifest.map(({ signal }) => signal),
    answers.map(({ signal }) => signal),
  );
  for (const [i, { file = '', reference = '', listener = '', full_scale }] of manifest.entries()) {
    const [heard, clean] = [
      await readAudio(join(out, file)),
      await readAudio(join(out, reference)),
    ];
    const gainDb = levelDb(left(heard)) - levelDb(left(clean));
    assert.ok(Math.abs(gainDb - (answers[i]?.condition === 'ten' ? 10 : 0)) < 0.3, `${gainDb}`);
    assert.ok(Math.abs(levelDb(left(clean).filter(Boolean)) + Number(full_scale) - 65) < 0.2);
    assert.match(await succeeds('listener', join(out, listener)), /WHO grade/);
  }
});

test('bad input gets one message, and leaves nothing behind', async () => {
  const { path, data, folder } = studyWith([{ type: 'level' }]);
  const junk = join(folder, 'junk.json');
  writeFileSync(junk, `${readFileSync(RESULT, 'utf8').replace(/\s*\n\s*/g, '')}\n{"version":1}`);
  await Promise.all([
    refuses(/steps\.1 needs a remove-aids/, 'serve', '--study', path, '--data', data),
    refuses(/go together/, 'serve', '--study', path),
    refuses(/no such file/, 'trial', 'check', join(folder, 'absent.json')),
    refuses(/not a study's data folder/, 'trial', 'export', data),
    refuses(
      /junk\.json: Line 2: .*study is missing/,
      'trial',
      'import',
      junk,
      '--data',
      data,
      '--study',
      STUDY,
    ),
    refuses(/whole number from 1/, 'trial', 'pilot', STUDY, '--participants', '0', '--data', data),
  ]);
  assert.ok(!existsSync(data));
});

test("other commands load none of the server's packages", () => {
  const loaded = (...args: string[]) =>
    spawnSync(PROGRAM, args, { encoding: 'utf8', env: { ...process.env, NODE_DEBUG: 'esm' } })
      .stderr;
  assert.doesNotMatch(loaded('process', '--help'), /node_modules\/@?fastify|node:sqlite/);
  assert.match(loaded('trial', 'check', STUDY), /node:sqlite/);
});
