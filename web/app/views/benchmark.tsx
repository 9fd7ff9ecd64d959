import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import type { JSX } from 'preact';
import type { Timing } from '../../runtime/denoising/benchmark.ts';
import { MODELS } from '../../runtime/denoising/methods.ts';
import type { NetworkWorker } from '../../runtime/denoising/network-worker.ts';
import { startWorker } from '../../runtime/workers.ts';
import { Table } from '../parts/controls.tsx';
import { loadedModel } from '../parts/denoiser.tsx';
import { BackButton, Header } from '../parts/frame.tsx';
import { showError } from '../state.ts';
import { text } from '../text.ts';

const { benchmark: words, denoisers, backends, notWebGpu } = text.denoising;

const timings = signal<(Timing & { name: string })[]>([]);
const stage = signal<'idle' | 'running' | 'done'>('idle');

async function run(): Promise<void> {
  [timings.value, stage.value] = [[], 'running'];
  const worker = startWorker<NetworkWorker>('network-worker');
  const models = [
    { ...MODELS.monaural, name: denoisers.monaural },
    { ...MODELS.binaural, name: denoisers.neural },
    ...(loadedModel.value ? [loadedModel.value] : []),
  ];
  try {
    for (const { name, url } of models) {
      const add = (timing: Timing) =>
        void (timings.value = [...timings.value, { name, ...timing }]);
      await Promise.race([worker.failed, worker.api.benchmark(url, proxy(add))]);
    }
    stage.value = 'done';
  } catch (error) {
    stage.value = 'idle';
    showError(error);
  }
  worker.terminate();
}

export function Benchmark(): JSX.Element {
  const rows = timings.value.map(({ name, backend, batched, single, differenceDb }) => [
    name,
    backend === 'software' ? words.software : backends[backend],
    words.ms(batched),
    words.ms(single),
    differenceDb === undefined ? '' : text.unit.signedDb(differenceDb),
  ]);
  const onlyWasm = timings.value.every(({ backend }) => backend === 'wasm');
  return (
    <>
      <Header>
        <BackButton />
      </Header>
      <main class="card stack">
        <h2>{words.title}</h2>
        <p>{words.intro}</p>
        <div class="row">
          <button
            class="primary"
            aria-disabled={stage.value === 'running'}
            onClick={() => stage.value === 'running' || void run()}
          >
            {words.run}
          </button>
          <p role="status">
            {stage.value === 'running' && text.working}
            {stage.value === 'done' && `${words.done} ${onlyWasm ? notWebGpu.noWebGpu : ''}`}
          </p>
        </div>
        {rows.length > 0 && <Table columns={words.columns} rows={rows} />}
      </main>
    </>
  );
}
