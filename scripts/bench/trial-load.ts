// A thousand participants load the study, each on a connection of their own. They then enrol within
// one period, and save once in every period. One save in twenty is sent twice.
import assert from 'node:assert/strict';
import { Agent, request, type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { sender, serve, type StudyFolder } from '../../tests/web/trial/support.ts';
import type { TrialRecord } from '../../web/formats/trial/result.ts';
import { Store } from '../../web/node/trial/store.ts';
import { peakMegabytes, percentile } from './trial-figures.ts';

const PARTICIPANTS = 1000;

export async function timeLoad(
  study: StudyFolder,
  records: TrialRecord[],
  periodSeconds: number,
): Promise<void> {
  const server = await serve(study);
  const people = await Promise.all(Array.from({ length: PARTICIPANTS }, () => sender(server)));
  // `fetch` would take more of the machine than the server does.
  const agents = people.map(() => new Agent({ keepAlive: true }));
  const call = (path: string, options: RequestOptions, body?: string) =>
    new Promise<string>((resolve, reject) =>
      request(server.url + path, options, (reply) => resolve(text(reply)))
        .on('error', reject)
        .end(body),
    );
  await Promise.all(agents.map((agent) => call('study.json', { agent })));
  const waitsMs: number[] = [];
  const enrolmentsMs: number[] = [];
  const started = performance.now();

  await Promise.all(
    people.map(async ({ token, result }, i) => {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
      const options = { method: 'POST', agent: agents[i], headers };
      const save = (record: TrialRecord) =>
        call('api/run', options, JSON.stringify(result(record)));
      for (const record of records) {
        const due = started + 1000 * periodSeconds * (record.seq + i / PARTICIPANTS);
        await pause(Math.max(0, due - performance.now()));
        const sent = performance.now();
        const { stored } = JSON.parse(await save(record)) as { stored: number };
        waitsMs.push(performance.now() - sent);
        if (record.seq === 0) enrolmentsMs.push(performance.now() - sent);
        assert.equal(stored, record.seq + 1);
        if ((record.seq + i) % 20 === 0) await save(record);
      }
      agents[i]?.destroy();
    }),
  );
  const seconds = (performance.now() - started) / 1000;
  const megabytes = peakMegabytes(server.pid);
  await server.stop();

  let exact = 0;
  for await (const run of new Store(study.data).runs())
    exact += Number(JSON.stringify(run.records) === JSON.stringify(records));
  console.log(
    `Load, a save every ${periodSeconds} s: ${waitsMs.length} saves in ${seconds.toFixed(0)} s; ${exact} of ${PARTICIPANTS} runs stored exactly; ` +
      `median ${percentile(waitsMs, 0.5)} ms, 99% within ${percentile(waitsMs, 0.99)} ms, slowest ${percentile(waitsMs, 1)} ms; ` +
      `99% of enrolments within ${percentile(enrolmentsMs, 0.99)} ms; server ${megabytes} MB`,
  );
}
