// The models that some measures need, each loaded when it is first wanted.
import type { Models } from '../runtime/model-measures.ts';
import { readShipped } from './assets.ts';
import { loadOnnxRuntime } from './onnx-runtime.ts';
import { type PredictorOptions, readPredictor } from './predictor-options.ts';
import type { RecogniserOptions } from './recogniser.ts';

export type ModelOptions = RecogniserOptions & PredictorOptions;

export function modelsFor(options: ModelOptions): Models {
  const { recogniser: folder, allowDownload, predictor, traits } = options;
  let recogniser: ReturnType<Models['recogniser']> | undefined;
  return {
    runtime: loadOnnxRuntime,
    shipped: readShipped,
    predictor: predictor === undefined ? undefined : () => readPredictor(predictor),
    traits,
    recogniser: () =>
      (recogniser ??= import('./recogniser.ts')
        .then(({ loadRecogniser }) => loadRecogniser({ recogniser: folder, allowDownload }))
        .catch((error: unknown) => {
          // The next caller tries again.
          recogniser = undefined;
          throw error;
        })),
  };
}
