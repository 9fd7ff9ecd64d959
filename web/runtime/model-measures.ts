// The table of measures that need a model. Each row loads its code only when it is used.
import type { Core } from './core.ts';
import type { Traits } from './learned/clip.ts';
import type { MeasureRow } from './measures.ts';
import type { OnnxRuntime } from './onnx.ts';
import type { Recogniser } from './recognition/recogniser.ts';
import type { Comparison } from './score.ts';

export interface Models {
  runtime(): Promise<OnnxRuntime>;
  /** A file of the built page. */
  shipped(file: string): Promise<Uint8Array>;
  recogniser(): Promise<Recogniser>;
  /** The user's own learned predictor, and what it is told of the listener. */
  predictor?: () => Promise<Uint8Array>;
  traits?: Traits;
}

export interface ModelMeasure extends MeasureRow {
  needsRecogniser?: boolean;
  /** The words that were said can stand for the reference. */
  takesWords?: boolean;
  /**
   * Its own value and then its parts', for the better ear; or none, where the sound holds too
   * little. `asked` has every measure that is wanted of these sounds, so that they can share work.
   */
  score(
    core: Core,
    sounds: Comparison,
    models: Models,
    remark: (text: string) => void,
    asked: ModelMeasure[],
  ): Promise<number[]>;
}

export function comparesSounds(
  row: Pick<ModelMeasure, 'needsReference' | 'takesWords'>,
  withWords: boolean,
): boolean {
  return row.needsReference && !(row.takesWords && withWords);
}

function recognised(
  value: 'words' | 'similarity' | 'confidence' | 'entropy',
  row: Partial<ModelMeasure> = {},
): ModelMeasure {
  return {
    name: `asr-${value}`,
    group: 'intelligibility',
    parts: '',
    needsReference: false,
    needsRecogniser: true,
    hasOwnEar: false,
    isDistance: false,
    advisedSeconds: 0,
    ...row,
    async score(...given) {
      const { sharedAssessment } = await import('./recognition/shared-assessment.ts');
      return [(await sharedAssessment(...given))?.[value] ?? []].flat();
    },
  };
}

export const MODEL_MEASURES: ModelMeasure[] = [
  recognised('words', { needsReference: true, takesWords: true }),
  recognised('similarity', {
    needsReference: true,
    parts: 'asr-similarity-encoder asr-similarity-front-end',
  }),
  recognised('confidence'),
  recognised('entropy'),
  {
    name: 'learned',
    group: 'intelligibility',
    parts: '',
    needsReference: false,
    hasOwnEar: true,
    isDistance: false,
    advisedSeconds: 0,
    score: async (core, sounds, models, remark) =>
      (await import('./learned/measure.ts')).learnedScore(core, sounds, models, remark),
  },
];
