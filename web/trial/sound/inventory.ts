// What a study plays.
import type { Step, StepOf } from '../../formats/trial/steps.ts';
import { allSteps, type Study } from '../../formats/trial/study.ts';
import type { Core } from '../../runtime/core.ts';
import { METHODS, type Model } from '../../runtime/denoising/methods.ts';
import { findRow } from '../../runtime/tables.ts';
import shippedSentences from '../sounds/sentences.json' with { type: 'json' };
import { levelDbSplOf, ownSound, sceneOf } from './material.ts';

export function scenesOf(step: Step): string[] {
  if ('scene' in step) return [step.scene];
  return 'scenes' in step ? step.scenes : [];
}

export function conditionsOf(step: Step): string[] {
  const reference = step.type === 'mushra' ? [step.reference] : [];
  return 'conditions' in step ? [...reference, ...step.conditions] : [];
}

/** From 0 to 9. */
export function digitsOf({ files }: StepOf<'digits'>): string[] {
  return files?.map(ownSound) ?? Array.from({ length: 10 }, (_, digit) => `digit-${digit}`);
}

export function sentencesOf({ sentences }: StepOf<'sentences'>): { sound: string; text: string }[] {
  return (
    sentences?.map(({ file, text }) => ({ sound: ownSound(file), text })) ??
    shippedSentences.map((text, i) => ({ sound: `sentence-${i + 1}`, text }))
  );
}

function usesDhasp(core: Core, study: Study): boolean {
  const specs = [...Object.values(study.conditions), ...allSteps(study)].map((user) =>
    'start' in user ? user.start : 'fitting' in user && user.fitting,
  );
  return specs.some(
    (spec) => typeof spec === 'string' && findRow(core.objectiveNames(), spec) >= 0,
  );
}

export function soundsOf(core: Core, study: Study): string[] {
  const inScene = (name: string, withSpeech = true) => {
    const { file, speech, noise } = sceneOf(study, name);
    return file ? [file] : [...(withSpeech ? [speech] : []), ...(noise === 'none' ? [] : [noise])];
  };
  const sounds = allSteps(study).flatMap((step) => [
    ...scenesOf(step).flatMap((name) => inScene(name, step.type !== 'sentences')),
    ...(step.type === 'digits' ? digitsOf(step) : []),
    ...(step.type === 'sentences' ? sentencesOf(step).map(({ sound }) => sound) : []),
  ]);
  return [...new Set([...sounds, ...(usesDhasp(core, study) ? inScene(study.dhaspScene) : [])])];
}

export function networkOf(study: Study): Model | undefined {
  return Object.values(study.conditions)
    .map(({ denoiser }) => METHODS[denoiser].model)
    .find(Boolean);
}

export function loudestDbSpl(core: Core, study: Study): number {
  const levels = allSteps(study).flatMap((step) =>
    step.type === 'digits'
      ? [step.levelDbSpl]
      : scenesOf(step).map((name) =>
          levelDbSplOf(core, { kind: 'scene', scene: sceneOf(study, name) }),
        ),
  );
  return Math.max(...levels);
}
