// The recogniser, for recogniser.py. Each line in names a WAV or FLAC file at 16 kHz. With a listener,
// what that ear hears is written to `out`; without, the file is recognised as it is.
import { writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { loadCore } from '../../web/node/assets.ts';
import { readAudio, writeWav } from '../../web/node/audio/file.ts';
import { modelsFor } from '../../web/node/models.ts';
import { channelAt } from '../../web/runtime/audio.ts';
import { heardBy } from '../../web/runtime/recognition/ear.ts';
import { presetNamed } from '../../web/runtime/tables.ts';

type Request = { file: string; out: string } & (
  { listener: string; fullScaleDbSpl: number } | { recogniser: string }
);

const core = await loadCore();
let models: ReturnType<typeof modelsFor> | undefined;

async function answer(request: Request): Promise<string> {
  const sound = await readAudio(request.file);
  if ('listener' in request) {
    const { left } = presetNamed(core, request.listener);
    const { samples } = heardBy(core, sound, 0, core.dbSplToPascals(request.fullScaleDbSpl), left);
    await writeWav(request.out, { channels: [samples], rateHz: sound.rateHz });
    return '';
  }
  const recogniser = await (models ??= modelsFor(request)).recogniser();
  const found = await recogniser.recognise(channelAt(sound.channels, 0));
  for (const layer of ['frontEnd', 'encoder', 'decoder'] as const)
    await writeFile(`${request.out}.${layer}`, found[layer].values);
  return found.text;
}

for await (const line of createInterface(process.stdin))
  console.log(JSON.stringify(await answer(JSON.parse(line) as Request)));
