// ONNX Runtime for Node, on the page's copy of its WebAssembly, so that the package holds just one.
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import type { OnnxRuntime } from '../runtime/denoising/network.ts';
import { pagePath } from './assets.ts';

/** The runtime keeps the `threads` that it had when its first model was opened. */
export async function loadOnnxRuntime(threads = 1): Promise<OnnxRuntime> {
  // V8 would otherwise optimise the runtime's huge set-up functions, for 2 s and 200 MB, and keep
  // the process alive until it had finished. With this budget only the inner loops qualify; with a
  // tenth of it the set-up does too, and with ten times as much they wait 0.7 s for their turn.
  setFlagsFromString('--wasm-tiering-budget=150000000');
  const ort = await import('onnxruntime-web');
  ort.env.wasm.wasmPaths = pathToFileURL(pagePath('ort/')).href;
  ort.env.wasm.numThreads = threads;
  return ort;
}
