// What the trial commands do. It is loaded only for them, with the server's packages.
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { readResults } from '../../formats/trial/result.ts';
import { allSteps } from '../../formats/trial/study.ts';
import type { Core } from '../../runtime/core.ts';
import { InputError } from '../../formats/input-error.ts';
import type { TableName } from '../../trial/analysis/table-names.ts';
import { csvOf } from '../../trial/analysis/tables.ts';
import { readNamedFile } from '../files.ts';
import { note, printJson } from '../output.ts';
import { importResults } from './import.ts';
import { reportOf, summaryOf } from './report.ts';
import { Store } from './store.ts';
import { loadStudy } from './study-file.ts';

interface Json {
  json?: boolean;
}

async function withStore(
  store: Store,
  work: (store: Store) => Promise<void> | void,
): Promise<void> {
  await work(store);
  store.close();
}

/** Never over an existing file, and never in part. */
async function writeNew(path: string, write: () => Promise<void> | void): Promise<void> {
  if (existsSync(path)) throw new InputError(`${path} already exists. Choose another name.`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await write();
  } catch (cause) {
    await rm(path, { force: true }).catch(() => {});
    throw new InputError(`Cannot write ${path}: ${(cause as Error).message}`, { cause });
  }
}

export async function writeExample(path: string, example: object): Promise<void> {
  await writeNew(path, () => writeFile(path, `${JSON.stringify(example, null, 2)}\n`));
  console.log(`Wrote ${path}. To try it: earshot serve --study ${path} --data results`);
}

export async function printSchema(): Promise<void> {
  printJson((await import('../../formats/trial/json-schema.ts')).studyJsonSchema);
}

export async function check(core: Core, path: string, { json }: Json): Promise<void> {
  const { study, digest, sounds } = (await loadStudy(core, path)).published;
  const [steps, count] = [allSteps(study).length, Object.keys(sounds).length];
  if (json) printJson({ digest, steps, sounds: count });
  else console.log(`${path} is valid: ${steps} steps, ${count} sounds.`);
}

async function printReport(store: Store, { json, exclude }: Json & { exclude?: string }) {
  const summary = await summaryOf(store, exclude);
  if (json) printJson(summary);
  else console.log(reportOf(summary));
}

export function report(folder: string, options: Json & { exclude?: string }): Promise<void> {
  return withStore(new Store(folder), (store) => printReport(store, options));
}

export async function runPilot(
  core: Core,
  path: string,
  options: Json & { participants: number; data: string },
): Promise<void> {
  const [loaded, { pilot }] = await Promise.all([loadStudy(core, path), import('./pilot.ts')]);
  const { participants, data } = options;
  const show = (done: number) =>
    process.stderr.isTTY &&
    process.stderr.write(done < participants ? `\r${done} of ${participants}` : '\r\x1b[K');
  await withStore(new Store(data, loaded), async (store) => {
    await pilot(core, loaded, store, participants, show);
    await printReport(store, options);
  });
}

export function exportTable(folder: string, { table }: { table: TableName }): Promise<void> {
  return withStore(new Store(folder), (store) =>
    pipeline(csvOf(table, store.study(), store.runs()), process.stdout, { end: false }).catch(
      // A reader such as `head` has had enough.
      (error: NodeJS.ErrnoException) =>
        error.code === 'EPIPE' ? undefined : Promise.reject(error),
    ),
  );
}

export async function importFiles(
  core: Core,
  paths: string[],
  { data, study }: { data: string; study?: string },
): Promise<void> {
  const results = (await Promise.all(paths.map((path) => readNamedFile(path, readResults)))).flat();
  const loaded = study ? await loadStudy(core, study) : undefined;
  await withStore(new Store(data, loaded), (store) => console.log(importResults(store, results)));
}

export function deleteRun(folder: string, participant: string): Promise<void> {
  return withStore(new Store(folder), (store) => {
    if (!store.has(participant))
      throw new InputError(`${folder} has no participant ${participant}.`);
    store.withdraw(participant);
    console.log(`Deleted ${participant}.`);
  });
}

export function backUp(folder: string, path: string): Promise<void> {
  return withStore(new Store(folder), async (store) => {
    await writeNew(path, async () => {
      // SQLite fills an empty file, which keeps these permissions.
      await writeFile(path, '', { mode: 0o600 });
      store.copyTo(path);
    });
    console.log(`Wrote ${path}.`);
  });
}

export async function writeJatos(core: Core, study: string, path: string): Promise<void> {
  const archive = await (await import('./jatos.ts')).jatosArchive(await loadStudy(core, study));
  await writeNew(path, () => writeFile(path, archive));
  console.log(`Wrote ${path}. Import it into JATOS.`);
}

export async function renderSentences(
  core: Core,
  path: string,
  { data, out }: { data: string; out: string },
): Promise<void> {
  const loaded = await loadStudy(core, path);
  const { renderPresentations } = await import('./presentations.ts');
  await withStore(new Store(data), async (store) => {
    if (!store.holds(loaded))
      throw new InputError(`${data} holds the results of another study than ${path}.`);
    const { written, skipped } = await renderPresentations(core, loaded, store, out);
    if (skipped > 0) note(`${skipped} sentences are left out: their listeners gave no audiogram.`);
    console.log(`Wrote ${written} sentences and manifest.csv in ${out}.`);
  });
}
