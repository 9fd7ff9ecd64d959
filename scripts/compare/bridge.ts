// Lets the Python scripts call the WebAssembly build: one JSON request a line, one reply a line.
// Sound travels as files of raw floats. Each reply has the CPU time that the call took.
import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { EarFitting, Lowering } from '../../web/formats/fitting.ts';
import type { Audiogram } from '../../web/formats/listener.ts';
import { loadCore } from '../../web/node/assets.ts';
import { loadDenoiser } from '../../web/node/denoisers.ts';
import { type Audio, channelAt } from '../../web/runtime/audio.ts';
import { render } from '../../web/runtime/render.ts';
import { metricsNamed } from '../../web/runtime/measures.ts';
import { scoreAll } from '../../web/runtime/score.ts';
import { prescribe } from '../../web/runtime/tables.ts';

interface Request {
  /** Metrics' names with commas between, or none to render. */
  measure?: string;
  input: string;
  /** The reference, or where the rendered sound goes. */
  other: string;
  rateHz: number;
  /** Of both files, one after the other; 1 by default. */
  channels?: number;
  audiogram: Audiogram;
  fullScaleDbSpl: number;
  aid?: string;
  /** Instead of `aid`: one ear's fitting. */
  fitting?: EarFitting;
  lowering?: Lowering;
  denoiser?: string;
  simulate?: boolean;
  networkLagMs?: number;
}

const core = await loadCore();
const denoisers = new Map<string, Awaited<ReturnType<typeof loadDenoiser>>>();

type Work = () => Record<string, number> | Promise<Audio>;

async function prepare(request: Request): Promise<Work> {
  const { measure, rateHz, channels = 1, audiogram, aid, lowering, networkLagMs } = request;
  const read = (path: string): Audio => {
    const all = new Float32Array(new Uint8Array(readFileSync(path)).buffer);
    const frames = all.length / channels;
    const channel = (_: unknown, c: number) => all.subarray(c * frames, (c + 1) * frames);
    return { rateHz, channels: Array.from({ length: channels }, channel) };
  };
  const input = read(request.input);
  const listener = { left: audiogram, right: audiogram };
  const pascalsPerUnit = core.dbSplToPascals(request.fullScaleDbSpl);
  if (measure) {
    const reference = read(request.other);
    const metrics = metricsNamed(core, measure.split(','));
    return () => scoreAll(core, metrics, { reference, processed: input, listener, pascalsPerUnit });
  }
  const name = request.denoiser ?? 'none';
  const denoiser = denoisers.get(name) ?? (await loadDenoiser({ denoiser: name }));
  denoisers.set(name, denoiser);
  const gains = aid
    ? prescribe(core, aid, listener)
    : request.fitting
      ? { left: request.fitting, right: request.fitting }
      : undefined;
  const fitting = gains && { ...gains, lowering };
  const loss = request.simulate ? listener : undefined;
  return () => render(core, input, { denoiser, fitting, loss, pascalsPerUnit, networkLagMs });
}

for await (const line of createInterface(process.stdin)) {
  const request = JSON.parse(line) as Request;
  const work = await prepare(request);
  const started = process.cpuUsage();
  const result = work();
  if (result instanceof Promise) await result;
  const { user, system } = process.cpuUsage(started);
  if (result instanceof Promise)
    writeFileSync(request.other, channelAt((await result).channels, 0));
  const values = result instanceof Promise ? {} : result;
  console.log(JSON.stringify({ values, cpuSeconds: (user + system) / 1e6 }));
}
