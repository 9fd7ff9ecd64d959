import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { LIMITS, trialServer } from '../../../web/node/trial/server.ts';
import { Store } from '../../../web/node/trial/store.ts';
import { loadStudy } from '../../../web/node/trial/study-file.ts';
import { Courier, type Delivery } from '../../../web/trial/saving/courier.ts';
import { newToken } from '../../../web/trial/saving/identity.ts';
import type { Keeper } from '../../../web/trial/saving/keeper.ts';
import { core } from '../support.ts';
import * as support from './support.ts';

const { CODE, exported, recordOf, refuses, sender, serve, studyWith, succeeds } = support;

const range = (count: number) => Array.from({ length: count }, (_, i) => i);
const everyByte = (folder: string) =>
  readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'latin1'))
    .join();

async function valuesByParticipant(data: string): Promise<Map<string, number[]>> {
  const found = new Map<string, number[]>();
  for (const { participant = '', value } of await exported(data))
    found.set(participant, [...(found.get(participant) ?? []), Number(value)]);
  return found;
}

const study = studyWith([]);
const server = await serve(study);
const call = (path: string, secret: string, init: RequestInit = {}) =>
  fetch(server.url + path, {
    ...init,
    headers: {
      authorization: `Bearer ${secret}`,
      ...(init.body && { 'content-type': 'application/json' }),
    },
  });

test('repeats are harmless, a gap is not confirmed, and an answer cannot be changed', async () => {
  const { send, participant } = await sender(server);
  assert.equal((await send(recordOf(0), recordOf(1))).stored, 2);
  assert.equal((await send(recordOf(1), recordOf(2))).stored, 3);
  assert.equal((await send(recordOf(0))).stored, 3);
  assert.equal((await send(recordOf(5))).stored, 3);
  await assert.rejects(send(recordOf(2, { value: 99 }), recordOf(3)), { status: 409 });
  assert.deepEqual((await valuesByParticipant(study.data)).get(participant), [0, 1, 2]);
});

test('the completion code is given only for a whole run', async () => {
  assert.ok(!(await (await fetch(`${server.url}study.json`)).text()).includes(CODE));
  const { send } = await sender(server);
  const end = recordOf(2, { kind: 'end' });
  assert.equal((await send(recordOf(0))).completion, undefined);
  assert.equal((await send(end)).completion, undefined);
  assert.deepEqual((await send(recordOf(1), end)).completion, { code: CODE });
});

test('participants who enrol at once each get a place of their own, and keep it', async () => {
  const people = await Promise.all(range(20).map(() => sender(server)));
  const orders = async () =>
    Promise.all(people.map(async ({ send }) => (await send(recordOf(0))).order ?? NaN));
  const given = await orders();
  const first = Math.min(...given);
  assert.deepEqual(
    given.map((order) => order - first).sort((a, b) => a - b),
    range(20),
  );
  assert.deepEqual(await orders(), given);
});

test('only the secret reads results, and a token writes only its own run', async () => {
  const [one, other] = [await sender(server), await sender(server)];
  await one.send(recordOf(0));
  const body = JSON.stringify(one.result(recordOf(1)));
  assert.equal((await call('api/run', other.token, { method: 'POST', body })).status, 403);
  assert.equal((await call('api/run', one.participant, { method: 'POST', body })).status, 401);
  for (const [method, path] of [
    ['GET', 'summary'],
    ['GET', 'tables/answers'],
    ['POST', 'import'],
    ['DELETE', `participants/${one.participant}`],
  ]) {
    for (const wrong of ['', one.token, server.secret.slice(1)])
      assert.equal((await call(`api/results/${path}`, wrong, { method })).status, 401, path);
  }
  for (const path of ['secret', 'results.sqlite', '..%2f..%2fpackage.json', 'service-worker.js'])
    assert.equal((await fetch(server.url + path)).status, 404, path);
  const csv = await call('api/results/tables/answers', server.secret);
  assert.equal(csv.headers.get('cache-control'), 'no-store');
  assert.ok((await csv.text()).includes(one.participant));
  for (const file of readdirSync(study.data))
    assert.equal(statSync(join(study.data, file)).mode & 0o077, 0, file);
  assert.equal(statSync(study.data).mode & 0o077, 0);
});

test('what is malformed, too large, simulated or of another study is refused', async () => {
  const { token, result, participant } = await sender(server);
  const good = result(recordOf(0));
  for (const [status, message, body] of [
    [400, /JSON/, '{'],
    [400, /records\.0\.time must be a time/, result({ ...recordOf(0), time: 'noon' })],
    [400, /numbered one after another/, result(recordOf(0), recordOf(2))],
    [400, /newer Earshot/, { ...good, version: 2 }],
    [
      400,
      /answer/,
      JSON.stringify(good).replace(
        '"rows"',
        `"answer":${'['.repeat(1e5)}${']'.repeat(1e5)},"rows"`,
      ),
    ],
    [409, /only people/, { ...good, simulated: true }],
    [409, /another study/, { ...good, study: '0'.repeat(64) }],
    [413, /too large/, { ...good, padding: ' '.repeat(LIMITS.requestBytes) }],
  ] as const) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await call('api/run', token, { method: 'POST', body: text });
    assert.equal(response.status, status);
    assert.match(((await response.json()) as { message: string }).message, message);
  }
  assert.ok(!(await valuesByParticipant(study.data)).has(participant));
});

test('a run of any length is kept: by the server up to its limit, and beyond that as a file', async () => {
  const own = studyWith([]);
  const live = await serve(own);
  const { send, result } = await sender(live);
  const records = range(25_000).map((seq) => recordOf(seq, { response: 'x'.repeat(350) }));
  records.push(recordOf(records.length, { kind: 'end' }));
  let stored = 0;
  await assert.rejects(async () => {
    for (;;) ({ stored } = await send(...records.slice(stored, stored + 3000)));
  }, /over 10 MB must be sent as a file/);
  assert.equal(stored, 21_000);
  const file = join(own.folder, 'download.json');
  writeFileSync(file, JSON.stringify({ ...result(), records }));
  assert.match(await succeeds('trial', 'import', file, '--data', own.data), /added 4001 records/);
  assert.deepEqual((await send(...records.slice(-1))).completion, { code: CODE });
  await live.stop();
});

test('withdrawal wipes the answers from the disk, and nothing brings them back', async () => {
  const { send, keeper, result } = await sender(server);
  const records = range(50).map((seq) => recordOf(seq, { response: 'a very private remark' }));
  await send(...records);
  assert.match(everyByte(study.data), /a very private remark/);
  await keeper.withdraw();
  assert.doesNotMatch(everyByte(study.data), /a very private remark/);
  await assert.rejects(send(recordOf(0)), { status: 410 });
  const file = join(study.folder, 'late.json');
  writeFileSync(file, JSON.stringify(result(...records)));
  await refuses(/has withdrawn/, 'trial', 'import', file, '--data', study.data);
});

test('no address or token is stored or printed', async () => {
  const { send, token } = await sender(server);
  await send(recordOf(0));
  const printed = server.output().split('\n').slice(2).join();
  for (const text of [everyByte(study.data), printed]) {
    assert.ok(!text.includes('127.0.0.1'));
    assert.ok(!text.includes(token));
  }
});

test('one address may enrol thousands, and a flood from it or from one run is refused', async () => {
  const { path, data } = studyWith([]);
  const loaded = await loadStudy(core, path);
  const app = await trialServer({ loaded, store: new Store(data, loaded) });
  // An empty body passes the limits and is then refused, which spares the disk.
  const statusFor = async (token: string) =>
    (
      await app.inject({
        method: 'POST',
        url: '/api/run',
        headers: { authorization: `Bearer ${token}` },
      })
    ).statusCode;
  const flooder = newToken();
  let sent = 0;
  while ((await statusFor(flooder)) === 400) sent++;
  assert.equal(sent, LIMITS.participantRequestsAMinute);
  while ((await statusFor(newToken())) === 400) sent++;
  assert.equal(sent, LIMITS.addressEnrolmentsInTenMinutes);
  assert.equal(await statusFor(newToken()), 429);
  await app.close();
});

/** People who each send their next record as soon as the last is confirmed, until one fails. */
async function crowd(to: support.Server, count: number, response: string) {
  const people = await Promise.all(range(count).map(() => sender(to)));
  const confirmed = people.map(() => 0);
  const record = (seq: number) => recordOf(seq, { response });
  const failures = people.map(async ({ send }, i) => {
    try {
      for (;;) confirmed[i] = (await send(record(confirmed[i] ?? 0))).stored;
    } catch (error) {
      return error as { status?: number };
    }
  });
  const assertKept = async (data: string) => {
    const kept = await valuesByParticipant(data);
    people.forEach(({ participant }, i) => {
      const values = kept.get(participant) ?? [];
      assert.deepEqual(values, range(values.length));
      assert.ok(values.length >= (confirmed[i] ?? NaN), 'a confirmed answer is lost');
    });
  };
  const carryOn = () =>
    Promise.all(
      people.map(async ({ send }, i) => {
        const seq = confirmed[i] ?? 0;
        confirmed[i] = (await send(record(seq), record(seq + 1))).stored;
        assert.equal(confirmed[i], seq + 2);
      }),
    );
  return { confirmed, failures: Promise.all(failures), assertKept, carryOn };
}

test('a server killed in mid-write loses nothing that it confirmed', async () => {
  const own = studyWith([]);
  let live = await serve(own);
  for (const after of [2, 7]) {
    const { confirmed, failures, assertKept, carryOn } = await crowd(live, 30, 'x'.repeat(1500));
    while (Math.min(...confirmed) < after) await pause(1);
    await live.stop();
    await failures;
    live = await serve(own, { port: live.port });
    await assertKept(own.data);
    await carryOn();
  }
  assert.doesNotMatch(live.output(), new RegExp(live.secret), 'the secret is printed only once');
  await live.stop();
});

test('a full disk confirms nothing that it did not keep, and the study then goes on', async () => {
  const own = studyWith([]);
  const full = await serve(own, { mostFileKb: 600 });
  const { confirmed, failures, assertKept, carryOn } = await crowd(full, 10, 'x'.repeat(1500));
  assert.deepEqual(new Set((await failures).map(({ status }) => status)), new Set([503]));
  assert.ok(Math.max(...confirmed) > 0);
  assert.equal((await fetch(full.url)).status, 200);
  await full.stop();
  assert.match(full.output(), /a request failed: .*(disk|I\/O)/);
  const roomy = await serve(own, { port: full.port });
  await assertKept(own.data);
  await carryOn();
  await roomy.stop();
});

test('after a restore from backup, a participant sends what the backup lacks', async () => {
  const [own, restored] = [studyWith([]), studyWith([])];
  const first = await serve(own);
  const { keeper, envelope, participant } = await sender(first);
  const courier = new Courier(keeper, envelope, () => {});
  await courier.send([recordOf(0)]);
  await succeeds('trial', 'backup', own.data, join(restored.data, 'results.sqlite'));
  await courier.send([recordOf(1), recordOf(2)]);
  await first.stop('SIGTERM');
  const second = await serve(restored, { port: first.port });
  await courier.send([recordOf(3)]);
  assert.deepEqual((await valuesByParticipant(restored.data)).get(participant), range(4));
  await second.stop();
});

test('through ten minutes offline the courier keeps trying, gently, and then sends it all', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const kept: number[] = [];
  let [online, tries] = [false, 0];
  const keeper: Keeper = {
    send({ records }) {
      tries++;
      if (!online) return Promise.reject(new TypeError('Failed to fetch'));
      return Promise.resolve({ stored: kept.push(...records.map(({ seq }) => seq)) });
    },
    withdraw: () => Promise.resolve(),
  };
  let delivery: Delivery = { waiting: 0 };
  const envelope = { study: '', participant: '', simulated: false };
  const courier = new Courier(keeper, envelope, (now) => (delivery = now));
  const second = async () => {
    t.mock.timers.tick(1000);
    await new Promise(setImmediate);
  };
  for (const seq of range(600)) {
    void courier.send([recordOf(seq)]);
    await second();
  }
  assert.deepEqual([delivery.waiting, delivery.receipt], [600, undefined]);
  assert.ok(tries > 35 && tries < 90, `${tries} tries`);
  online = true;
  for (let waited = 0; waited < 16; waited++) await second();
  assert.deepEqual([kept, delivery.waiting], [range(600), 0]);
});
