// ONNX Runtime for Node, on the page's copy of its WebAssembly, so that the package holds just one.
import { pathToFileURL } from 'node:url';
import type { OnnxRuntime } from '../runtime/denoising/network.ts';
import { pagePath } from './assets.ts';

export async function loadOnnxRuntime(): Promise<OnnxRuntime> {
  const ort = await import('onnxruntime-web');
  ort.env.wasm.wasmPaths = pathToFileURL(pagePath('ort/')).href;
  return ort;
}
