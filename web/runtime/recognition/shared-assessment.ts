// One run of the recogniser, for all the measures that are wanted of a sound.
import { comparesSounds, type ModelMeasure } from '../model-measures.ts';
import { assess, type Assessment } from './assessment.ts';
import { languageName } from './languages.ts';

const assessments = new WeakMap<ModelMeasure[], Assessment | undefined>();

export async function sharedAssessment(
  ...[core, sounds, models, remark, asked]: Parameters<ModelMeasure['score']>
): Promise<Assessment | undefined> {
  if (assessments.has(asked)) return assessments.get(asked);
  const compare = asked.some((row) => row.needsRecogniser && comparesSounds(row, !!sounds.said));
  const assessment = await assess(core, await models.recogniser(), sounds, { compare });
  assessments.set(asked, assessment);
  if (assessment?.language) {
    remark(
      `The speech seems to be in ${languageName(assessment.language)}. The recogniser's measures hold only for English.`,
    );
  }
  return assessment;
}
