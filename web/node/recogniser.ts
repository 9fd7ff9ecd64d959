// Finds the recogniser's files: in the user's folder, in the cache, or with permission at the hub.
import { createHash, hash } from 'node:crypto';
import { existsSync, openAsBlob } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { availableParallelism, homedir } from 'node:os';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { InputError } from '../formats/input-error.ts';
import { download } from '../runtime/recognition/download.ts';
import {
  faultOf,
  filesOf,
  HUB,
  type HubFile,
  megabytesOf,
  type Model,
  type Opened,
  readModel,
  release,
  type Shipped,
  wrongFile,
} from '../runtime/recognition/model.ts';
import { Recogniser } from '../runtime/recognition/recogniser.ts';
import { readShipped } from './assets.ts';
import { refusal, regularFile } from './files.ts';
import { replaceFile } from './replace-file.ts';
import { loadOnnxRuntime } from './onnx-runtime.ts';

// A batch's workers have a core each already. ONNX Runtime's threads inherit Node's flags, and
// cannot start under --input-type.
const MAY_SPREAD = isMainThread && !process.execArgv.join().includes('--input-type');
const THREADS = MAY_SPREAD ? Math.min(4, availableParallelism()) : 1;

export interface RecogniserOptions {
  /** A folder with the hub's files. */
  recogniser?: string;
  allowDownload?: boolean;
}

function cacheOf({ repository }: Model): string {
  const { EARSHOT_CACHE, XDG_CACHE_HOME } = process.env;
  const root = EARSHOT_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'earshot');
  return join(root, 'models', repository);
}

function hubAddress(): string {
  const hub = (process.env.HF_ENDPOINT || HUB).replace(/\/+$/, '');
  if (/^https?:/.test(hub) && URL.canParse(hub)) return hub;
  throw new InputError('HF_ENDPOINT must be an http or https address.');
}

async function readChecked(folder: string, model: Model, file: HubFile): Promise<Opened> {
  const path = join(folder, file.name);
  let whole = new Uint8Array();
  const sha256 = async () => hash('sha256', (whole = await readFile(path)));
  const fault = await regularFile(path)
    .then(({ size }) => faultOf(file, size, sha256))
    .catch((error: unknown) => {
      throw refusal(`read ${path}`, error);
    });
  const advice = folder === cacheOf(model) ? ' --allow-download replaces it.' : '';
  if (fault) throw new InputError(wrongFile(model, path, fault) + advice);
  return { whole, kept: await openAsBlob(path) };
}

async function fetchInto(folder: string, model: Model, file: HubFile): Promise<void> {
  const hub = hubAddress();
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw refusal(`make ${folder}`, error);
  });
  let [received, shownTenths] = [0, 0];
  const progress = (bytes: number) => {
    const tenths = Math.floor((10 * (received += bytes)) / file.bytes);
    if (tenths > shownTenths && file === model.weights)
      console.error(`Downloading ${model.repository} from ${new URL(hub).host}: ${10 * tenths}%`);
    shownTenths = tenths;
  };
  await download(hub, model, file, progress, (content) =>
    replaceFile(join(folder, file.name), async (written) => {
      const sha256 = createHash('sha256');
      const write = (piece: Uint8Array) => {
        sha256.update(piece);
        return written.appendFile(piece);
      };
      await content.pipeTo(new WritableStream({ write }));
      const fault = await faultOf(file, received, () => sha256.digest('hex'));
      if (fault) throw new InputError(wrongFile(model, file.name, fault));
    }),
  );
}

const folderOf = (model: Model, options: RecogniserOptions) => options.recogniser ?? cacheOf(model);

/** Only the cache is ever downloaded into. */
async function open(model: Model, options: RecogniserOptions, file: HubFile): Promise<Opened> {
  const folder = folderOf(model, options);
  const read = () => readChecked(folder, model, file);
  if (options.recogniser !== undefined) return read();
  if (options.allowDownload) return read().catch(() => fetchInto(folder, model, file).then(read));
  if (existsSync(join(folder, file.name))) return read();
  throw new InputError(
    `This needs the speech recogniser ${model.repository}. Give --allow-download to fetch its ${megabytesOf(model)} MB from ${new URL(hubAddress()).host} once, or --recogniser with a folder that has ${model.weights.name} and ${model.vocabulary.name}.`,
  );
}

/** For threads that each load the recogniser: any download or refusal comes once, before them. */
export async function checkedFolder(options: RecogniserOptions): Promise<string> {
  const model = await readModel(readShipped);
  for (const file of filesOf(model)) release(await open(model, options, file));
  return folderOf(model, options);
}

export async function loadRecogniser(
  options: RecogniserOptions,
  shipped: Shipped = readShipped,
): Promise<Recogniser> {
  const model = await readModel(shipped);
  const ort = await loadOnnxRuntime(THREADS);
  return Recogniser.load(ort, shipped, model, (file) => open(model, options, file));
}
