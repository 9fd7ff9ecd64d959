// Opens a graph under ONNX Runtime, in the one way that Earshot does.
import type * as Ort from 'onnxruntime-web';
import { InputError } from '../formats/input-error.ts';

export type Backend = 'wasm' | 'webgpu';
export type OnnxRuntime = Pick<typeof Ort, 'env' | 'InferenceSession' | 'Tensor'>;

export function openSession(
  ort: OnnxRuntime,
  model: Uint8Array,
  backend: Backend,
  externalData?: { path: string; data: Uint8Array }[],
): Promise<Ort.InferenceSession> {
  // In a browser, more threads would need SharedArrayBuffer.
  ort.env.wasm.numThreads ??= 1;
  ort.env.logLevel = 'fatal';
  return ort.InferenceSession.create(model, {
    // WebGPU's default layout gives wrong results for some graphs, without an error.
    executionProviders: [
      backend === 'webgpu' ? { name: backend, preferredLayout: 'NCHW' } : backend,
    ],
    logSeverityLevel: 4,
    externalData,
  }).catch((cause: unknown) => {
    throw new InputError(`ONNX Runtime cannot load the model: ${String(cause)}`, { cause });
  });
}
