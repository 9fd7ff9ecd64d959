// One run of the recogniser, for all the measures that are wanted of a sound.
import type { ModelMeasure } from '../model-measures.ts';
import type { Comparison } from '../score.ts';
import { assess, type Assessment, languageName } from './assessment.ts';

const assessments = new WeakMap<ModelMeasure[], Assessment | undefined>();

const compares = (row: ModelMeasure, { said }: Comparison) =>
  row.needsRecogniser && row.needsReference && !(row.takesWords && said);

export async function sharedAssessment(
  ...[core, sounds, models, remark, asked]: Parameters<ModelMeasure['score']>
): Promise<Assessment | undefined> {
  if (assessments.has(asked)) return assessments.get(asked);
  const compare = asked.some((row) => compares(row, sounds));
  const assessment = await assess(core, await models.recogniser(), sounds, { compare });
  assessments.set(asked, assessment);
  if (assessment?.language) {
    remark(
      `The speech seems to be in ${languageName(assessment.language)}. The recogniser's measures hold only for English.`,
    );
  }
  return assessment;
}
