// The models that some measures need, each loaded when it is first wanted.
import type { Models } from '../runtime/model-measures.ts';
import { readShipped } from './assets.ts';
import { loadOnnxRuntime } from './onnx-runtime.ts';
import type { RecogniserOptions } from './recogniser.ts';

export function modelsFor({ recogniser: folder, allowDownload }: RecogniserOptions): Models {
  let recogniser: ReturnType<Models['recogniser']> | undefined;
  return {
    runtime: loadOnnxRuntime,
    shipped: readShipped,
    recogniser: () =>
      (recogniser ??= import('./recogniser.ts').then(({ loadRecogniser }) =>
        loadRecogniser({ recogniser: folder, allowDownload }),
      )),
  };
}
