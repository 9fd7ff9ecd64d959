// Lets the Python scripts call the WebAssembly build: one JSON request a line, one reply a line.
// Sound travels as files of raw floats. Each reply has the CPU time that the call took.
import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { EarFitting } from '../../web/formats/fitting.ts';
import type { Audiogram } from '../../web/formats/listener.ts';
import { loadCore } from '../../web/node/assets.ts';
import { loadDenoiser } from '../../web/node/denoisers.ts';
import { type Audio, channelAt } from '../../web/runtime/audio.ts';
import { render } from '../../web/runtime/render.ts';
import { score } from '../../web/runtime/score.ts';
import { prescribe } from '../../web/runtime/tables.ts';

interface Request {
  /** A measure's name, or none to render. */
  measure?: string;
  input: string;
  /** The reference, or where the rendered sound goes. */
  other: string;
  rateHz: number;
  audiogram: Audiogram;
  fullScaleDbSpl: number;
  aid?: string;
  /** Instead of `aid`: one ear's fitting. */
  fitting?: EarFitting;
  denoiser?: string;
  simulate?: boolean;
  networkLagMs?: number;
}

const core = await loadCore();
const denoisers = new Map<string, Awaited<ReturnType<typeof loadDenoiser>>>();

async function prepare(request: Request): Promise<() => Promise<number | Audio>> {
  const { measure, rateHz, audiogram, aid, networkLagMs } = request;
  const read = (path: string): Audio => ({
    rateHz,
    channels: [new Float32Array(new Uint8Array(readFileSync(path)).buffer)],
  });
  const input = read(request.input);
  const listener = { left: audiogram, right: audiogram };
  const pascalsPerUnit = core.dbSplToPascals(request.fullScaleDbSpl);
  if (measure) {
    const reference = read(request.other);
    return () => score(core, measure, { reference, processed: input, listener, pascalsPerUnit });
  }
  const name = request.denoiser ?? 'none';
  const denoiser = denoisers.get(name) ?? (await loadDenoiser({ denoiser: name }));
  denoisers.set(name, denoiser);
  const fitting = aid
    ? prescribe(core, aid, listener)
    : request.fitting
      ? { left: request.fitting, right: request.fitting }
      : undefined;
  const loss = request.simulate ? listener : undefined;
  return () => render(core, input, { denoiser, fitting, loss, pascalsPerUnit, networkLagMs });
}

for await (const line of createInterface(process.stdin)) {
  const request = JSON.parse(line) as Request;
  const work = await prepare(request);
  const started = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(started);
  if (typeof result !== 'number') writeFileSync(request.other, channelAt(result.channels, 0));
  const value = typeof result === 'number' ? result : 0;
  console.log(JSON.stringify({ value, cpuSeconds: (user + system) / 1e6 }));
}
