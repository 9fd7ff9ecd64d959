// Runs `earshot process` and `earshot score` again and again without their start-up, and RNNoise
// beside them. Each line in is a JSON list of words; each line out is what that command printed,
// and the CPU time that it took.
import { createInterface } from 'node:readline';
import { Command } from 'commander';
import { loadCore } from '../../web/node/assets.ts';
import { readAudio, writeWav } from '../../web/node/audio/file.ts';
import { addProcess } from '../../web/node/commands/process.ts';
import { addScore } from '../../web/node/commands/score.ts';
import { loadDenoiser } from '../../web/node/denoisers.ts';
import type { Samples } from '../../web/runtime/audio.ts';
import { render } from '../../web/runtime/render.ts';

const RNNOISE = { rateHz: 48000, delay: 960, fullScale: 32768 };

const core = await loadCore();
// The package refuses to load outside a browser.
Object.assign(globalThis, { window: globalThis, WorkerGlobalScope: Object });
const rnnoise = await (await import('@shiguredo/rnnoise-wasm')).Rnnoise.load();
for (const name of ['window', 'WorkerGlobalScope']) Reflect.deleteProperty(globalThis, name);

function throughRnnoise(x: Samples, rateHz: number): Samples {
  const input = core.mixed([core.resampled(x, rateHz, RNNOISE.rateHz)], [RNNOISE.fullScale]);
  const padded = new Float32Array(input.length + RNNOISE.delay + rnnoise.frameSize);
  padded.set(input);
  const state = rnnoise.createDenoiseState();
  for (let end = rnnoise.frameSize; end <= padded.length; end += rnnoise.frameSize)
    state.processFrame(padded.subarray(end - rnnoise.frameSize, end));
  state.destroy();
  const output = core.mixed([padded.subarray(RNNOISE.delay)], [1 / RNNOISE.fullScale]);
  return core.resampled(output, RNNOISE.rateHz, rateHz).subarray(0, x.length);
}

function commands(): Command {
  const program = new Command();
  for (const add of [addProcess, addScore]) add(program, core);
  program.command('rnnoise <in> <out>').action(async (from: string, to: string) => {
    const { channels, rateHz } = await readAudio(from);
    await writeWav(to, { rateHz, channels: channels.map((x) => throughRnnoise(x, rateHz)) });
  });
  // The microphone's path, which no command offers: its gains are 8 ms old.
  program.command('microphone <in> <out>').action(async (from: string, to: string) => {
    const denoiser = await loadDenoiser({ denoiser: 'monaural' });
    await writeWav(
      to,
      await render(core, await readAudio(from), { denoiser, pascalsPerUnit: 1, networkLagMs: 8 }),
    );
  });
  return program;
}

for await (const line of createInterface(process.stdin)) {
  let printed = '';
  console.log = (text: string) => void (printed += text);
  const started = process.cpuUsage();
  await commands().parseAsync(JSON.parse(line) as string[], { from: 'user' });
  const { user, system } = process.cpuUsage(started);
  process.stdout.write(`${JSON.stringify([printed, (user + system) / 1e6])}\n`);
}
