// The page's recogniser. It has a thread of its own, since one call takes seconds.
import { expose } from 'comlink';
import type { Settings } from '../../formats/settings.ts';
import { fetchAsset } from '../assets.ts';
import { type Core, instantiateCore } from '../core.ts';
import { adapterKind, runtime } from '../denoising/backends.ts';
import { InputError } from '../../formats/input-error.ts';
import type { Comparison } from '../score.ts';
import { assess } from './assessment.ts';
import { checkedGpu } from './backend.ts';
import { download } from './download.ts';
import {
  bytesOf,
  filesOf,
  HUB,
  type HubFile,
  type Model,
  openChecked,
  readModel,
} from './model.ts';
import { Recogniser } from './recogniser.ts';
import { emptyStore, store, stored } from './store.ts';

/** Only `hub` makes a request to another host. */
export type Origin = 'store' | 'hub' | File[];

const shipped = async (file: string) => new Uint8Array(await fetchAsset(file));

let core: Core;
let model: Model;
let recogniser: Recogniser;
let onGpu = false;

function fromFolder(files: File[], file: HubFile) {
  const named = files.filter(({ name }) => name === file.name);
  const found = named.find(({ size }) => size === file.bytes) ?? named[0];
  if (!found) throw new InputError(`That folder has no ${file.name}.`);
  return openChecked(model, file, found);
}

async function fromStore(file: HubFile) {
  try {
    return await openChecked(model, file, (await stored(model, file)) ?? new Blob());
  } catch (cause) {
    await emptyStore();
    throw new InputError('The copy that this browser kept is damaged, and has been removed.', {
      cause,
    });
  }
}

async function fromHub(file: HubFile, progress: (bytes: number) => void) {
  const { whole, kept } = await download(HUB, model, file, progress, async (content) =>
    openChecked(model, file, await new Response(content).blob()),
  );
  await store(model, file, kept);
  return { whole, kept: (await stored(model, file)) ?? kept };
}

const api = {
  async setUp(module: WebAssembly.Module): Promise<Model> {
    [core, model] = await Promise.all([instantiateCore(module), readModel(shipped)]);
    return model;
  },

  async isStored(): Promise<boolean> {
    return (await Promise.all(filesOf(model).map((file) => stored(model, file)))).every(Boolean);
  },

  async load(
    origin: Origin,
    wanted: Settings['backend'],
    onProgress: (percent: number) => void,
  ): Promise<void> {
    let [received, shown] = [0, 0];
    const progress = (bytes: number) => {
      const percent = Math.floor((100 * (received += bytes)) / bytesOf(model));
      if (percent > shown) onProgress((shown = percent));
    };
    const open = async (file: HubFile) =>
      origin === 'hub'
        ? fromHub(file, progress)
        : origin === 'store'
          ? fromStore(file)
          : fromFolder(origin, file);
    const adapter = wanted === 'wasm' ? undefined : await adapterKind();
    const forced = wanted === 'webgpu';
    const gpu = adapter === 'hardware' || (adapter && forced);
    const choose = gpu ? checkedGpu(forced, (now) => (onGpu = now)) : undefined;
    const ort = await runtime(gpu ? 'webgpu' : 'wasm');
    recogniser = await Recogniser.load(ort, shipped, model, open, choose);
  },

  /** One call at a time. */
  async hear(sounds: Comparison) {
    const assessment = await assess(core, recogniser, sounds, { compare: false });
    return assessment && { ...assessment, onGpu };
  },
};

export type RecognitionWorker = typeof api;
expose(api);
