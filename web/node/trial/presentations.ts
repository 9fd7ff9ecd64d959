// Each sentence of a study as it reached the ear, for scoring by any measure.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import Papa from 'papaparse';
import type { Listener } from '../../formats/listener.ts';
import { channelAt } from '../../runtime/audio.ts';
import type { Core } from '../../runtime/core.ts';
import { Recent } from '../../runtime/recent.ts';
import { render } from '../../runtime/render.ts';
import { signalOf } from '../../trial/analysis/tables.ts';
import { Run } from '../../trial/procedure/run.ts';
import type { Answer } from '../../trial/procedure/tasks.ts';
import { mixLevelsFor, type Sound } from '../../trial/sound/material.ts';
import { writeWav } from '../audio/file.ts';
import { shippedDenoiser } from '../denoisers.ts';
import { decksOf } from './files.ts';
import type { Store } from './store.ts';
import type { LoadedStudy } from './study-file.ts';

const RATE_HZ = 32000;
const FULL_SCALE_DB_SPL = 120;

/** The sound is the aid's output, before any simulated loss, at the levels that the model assumes. */
export async function renderPresentations(
  core: Core,
  loaded: LoadedStudy,
  store: Store,
  out: string,
) {
  const decks = decksOf(core, loaded.folder, RATE_HZ);
  const pascalsPerUnit = core.dbSplToPascals(FULL_SCALE_DB_SPL);
  const denoisers = new Recent<Awaited<ReturnType<typeof shippedDenoiser>>>(8);
  const audioOf = (pascals: Float32Array<ArrayBuffer>[]) => ({
    rateHz: RATE_HZ,
    channels: pascals.map((ear) => core.mixed([ear], [1 / pascalsPerUnit])),
  });
  const write = async (
    { material, fitting, denoiser: name }: Sound,
    file: string,
    reference: string,
  ) => {
    const deck = await decks.of(material);
    const frames = channelAt(deck, 0).length;
    const { clean, aids } = core.mixLoops(deck, mixLevelsFor(core, material), frames, RATE_HZ);
    // The live aid always has two microphones, whatever they hear.
    const denoiser = await denoisers.get(name, () => shippedDenoiser(name ?? 'none'));
    await writeWav(
      join(out, file),
      await render(core, audioOf(aids), { fitting, denoiser, pascalsPerUnit }),
    );
    await writeWav(join(out, reference), audioOf(clean.slice(0, 1)));
  };

  await mkdir(out, { recursive: true });
  const manifest = [['signal', 'file', 'reference', 'listener', 'full_scale']];
  let skipped = 0;
  for await (const { participant, records } of store.runs()) {
    const run = new Run(core, loaded.published.study);
    const entered = records.flatMap(({ rows }) => rows).find(({ kind }) => kind === 'audiogram');
    const own = entered?.response?.startsWith('{') && (JSON.parse(entered.response) as Listener);
    for (const { seq, answer } of records) {
      const { task } = run;
      if (answer === undefined || !task) continue;
      run.answer(answer as Answer);
      if (task.kind !== 'sentence') continue;
      const listener = task.sound.loss ?? own;
      skipped += Number(!listener);
      if (!listener) continue;
      const signal = signalOf(participant, seq);
      const files = [`${signal}.wav`, `${signal}-reference.wav`, `${participant}.json`] as const;
      await write(task.sound, files[0], files[1]);
      await writeFile(join(out, files[2]), JSON.stringify({ version: 1, ...listener }));
      manifest.push([signal, ...files, String(FULL_SCALE_DB_SPL)]);
    }
  }
  await writeFile(join(out, 'manifest.csv'), `${Papa.unparse(manifest)}\r\n`);
  return { written: manifest.length - 1, skipped };
}
