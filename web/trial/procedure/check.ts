// What a study's fields cannot show one by one: that each name means something when it is used, and
// that no sound comes before the level is set.
import type { FittingSpec, Question, Step, StepOf } from '../../formats/trial/steps.ts';
import { allSteps, NOT_VALID, type StudyFile } from '../../formats/trial/study.ts';
import { scoreWords } from '../../runtime/typed-words.ts';
import type { Core } from '../../runtime/core.ts';
import { METHODS } from '../../runtime/denoising/methods.ts';
import { InputError } from '../../formats/input-error.ts';
import { SCENES } from '../../runtime/scenes.ts';
import { findRow } from '../../runtime/tables.ts';
import { conditionsOf, scenesOf, sentencesOf } from '../sound/inventory.ts';
import { levelDbSplOf, sceneOf } from '../sound/material.ts';
import { ANCHORS } from '../steps/quality.ts';
import { WORDS } from '../text.ts';
import { takenBy } from './run.ts';
import { isMethod } from './visit.ts';

const MOST_SCENE_DB_SPL = 80;
/** The headroom is counted from conversational speech, so the level must be set on that. */
const LEAST_LEVEL_SCENE_DB_SPL = 62;
const MOST_SCALE_POINTS = 21;
const SELF_FITTINGS = ['goldilocks', 'wheels', 'paired-comparison'];
const ONLY_ONCE = ['consent', 'audiogram', 'level'];

function insist(holds: unknown, field: string, fault: string): void {
  if (!holds) throw new InputError(`${NOT_VALID}: ${field} ${fault}`);
}

function oneOf(name: string, known: string[], field: string): void {
  const choices = known.length > 0 ? `one of ${known.join(', ')}` : 'defined';
  insist(known.includes(name), field, `names "${name}", which is not ${choices}`);
}

function checkQuestions(questions: Question[], path: string): void {
  questions.forEach((question, i) => {
    const field = `${path}.questions.${i}`;
    const earlier = questions.slice(0, i);
    insist(!earlier.some(({ id }) => id === question.id), `${field}.id`, 'is used twice');
    if (question.type === 'scale' || question.type === 'number') {
      const span = (question.max ?? Infinity) - (question.min ?? -Infinity);
      insist(span > 0, `${field}.max`, 'must be above min');
      const fault = `gives over ${MOST_SCALE_POINTS} points; use a question of type number`;
      insist(question.type === 'number' || span < MOST_SCALE_POINTS, `${field}.max`, fault);
    }
    if (question.type === 'choice') {
      const { options } = question;
      insist(new Set(options).size === options.length, `${field}.options`, 'has one twice');
    }
    const { showIf } = question;
    if (!showIf) return;
    const other = earlier.find(({ id }) => id === showIf.question);
    insist(other?.type === 'choice', `${field}.showIf.question`, 'must be an earlier choice');
    for (const option of showIf.is)
      oneOf(option, other?.type === 'choice' ? other.options : [], `${field}.showIf.is`);
  });
}

class Checker {
  private readonly core: Core;
  private readonly study: StudyFile;

  constructor(core: Core, study: StudyFile) {
    this.core = core;
    this.study = study;
  }

  private scene(name: string, field: string): void {
    oneOf(name, [...new Set([...Object.keys(this.study.scenes), ...Object.keys(SCENES)])], field);
  }

  private fitting(spec: FittingSpec | undefined, field: string, before: Step[], by: string): void {
    if (typeof spec !== 'string' || spec === 'none' || spec === 'generic') return;
    const { core, study } = this;
    const methods = [...core.prescriptionNames(), ...core.objectiveNames()];
    if (findRow(methods, spec) >= 0) {
      const known = study.simulatedLoss ?? before.some(({ type }) => type === 'audiogram');
      return insist(known, field, `is ${spec}, which needs an audiogram step before ${by}`);
    }
    const made = (steps: Step[]) =>
      steps.filter(({ type }) => SELF_FITTINGS.includes(type)).map(({ id }) => id);
    oneOf(spec, ['none', 'generic', ...methods, ...made(allSteps(study))], field);
    insist(
      made(before).includes(spec),
      field,
      `is ${spec}, which does not always come before ${by}`,
    );
  }

  private sentences(step: StepOf<'sentences'>, path: string, others: Step[]): void {
    const needs = ({ conditions, scenes, count }: StepOf<'sentences'>) =>
      conditions.length * scenes.length * count;
    const sounds = new Set(sentencesOf(step).map(({ sound }) => sound));
    const needed = others
      .filter((other) => other.type === 'sentences')
      .filter((other) => sentencesOf(other).some(({ sound }) => sounds.has(sound)))
      .reduce((total, other) => total + needs(other), 0);
    const fault = `makes the study need ${needed} of these sentences, and there are ${sounds.size}; none is heard twice`;
    insist(needed <= sounds.size, `${path}.count`, fault);
    step.sentences?.forEach(({ text }, i) =>
      insist(scoreWords(text, '').total > 0, `${path}.sentences.${i}.text`, 'has no words'),
    );
    for (const name of step.scenes)
      insist(!sceneOf(this.study, name).file, `${path}.scenes`, `names ${name}, which has no room`);
  }

  /** `before` is what this participant has surely done by now, and `all` is all that they do. */
  private step(step: Step, path: string, before: Step[], all: Step[]): void {
    const { study } = this;
    const did = (wanted: Step['type']) => before.some(({ type }) => type === wanted);
    const { type } = step;
    const once = !ONLY_ONCE.includes(type) || all.find((other) => other.type === type) === step;
    insist(once, `${path}.type`, `is ${type}, which may come only once`);
    const scenes = scenesOf(step);
    for (const name of scenes) this.scene(name, `${path}.${'scene' in step ? 'scene' : 'scenes'}`);

    if (type === 'level') {
      const fault = 'needs a remove-aids step before it';
      insist(study.simulatedLoss ?? did('remove-aids'), path, fault);
      const typical = 'cannot be set with a simulated loss, whose level is set on typical hearing';
      insist(!study.simulatedLoss || !step.fitting, `${path}.fitting`, typical);
      const level = levelDbSplOf(this.core, { kind: 'scene', scene: sceneOf(study, step.scene) });
      const quiet = `must be at least ${LEAST_LEVEL_SCENE_DB_SPL} dB SPL, or the rest would be too loud`;
      insist(level >= LEAST_LEVEL_SCENE_DB_SPL, `${path}.scene`, quiet);
      this.fitting(step.fitting, `${path}.fitting`, before, path);
    } else if (scenes.length > 0 || type === 'headphones' || type === 'digits') {
      insist(did('level'), path, 'plays sound, so it needs a level step before it');
    }
    if ('start' in step) this.fitting(step.start, `${path}.start`, before, path);
    if ('roveDb' in step) insist(step.roveDb <= step.rangeDb, `${path}.roveDb`, 'is over rangeDb');
    if (type === 'mushra') {
      oneOf(step.reference, Object.keys(study.conditions), `${path}.reference`);
      const fault = 'must leave out the reference, which is always among the sounds';
      insist(!step.conditions.includes(step.reference), `${path}.conditions`, fault);
    }
    for (const name of conditionsOf(step)) {
      oneOf(name, Object.keys(study.conditions), `${path}.conditions`);
      this.fitting(study.conditions[name]?.fitting, `conditions.${name}.fitting`, before, path);
    }
    if (type === 'sentences') this.sentences(step, path, all);
    if (type === 'questionnaire') checkQuestions(step.questions, path);
  }

  steps(): void {
    const { core, study } = this;
    const [first] = study.steps;
    insist(first?.type === 'consent' && !first.groups, 'steps.0', 'must be consent, for everyone');
    const entries = study.steps.map((entry, i) =>
      entry.type === 'block'
        ? entry.steps.map((step, j) => ({
            step,
            path: `steps.${i}.steps.${j}`,
            order: entry.order,
          }))
        : [{ step: entry, path: `steps.${i}`, order: 'fixed' }],
    );
    const all = allSteps(study);
    for (const { step, path } of entries.flat()) {
      const unique = all.find(({ id }) => id === step.id) === step;
      insist(unique, `${path}.id`, `is "${step.id}" again; give each step an id of its own`);
      const taken = ['none', 'generic'].includes(step.id) || isMethod(core, step.id);
      insist(!taken || !('start' in step), `${path}.id`, 'is already the name of a fitting');
      for (const group of step.groups ?? []) oneOf(group, study.groups ?? [], `${path}.groups`);
    }
    for (const group of study.groups ?? [undefined]) {
      const before: Step[] = [];
      for (const entry of entries) {
        const own = entry.filter(({ step }) => takenBy(group)(step));
        const earlier = [...before];
        for (const { step, path, order } of own) {
          this.step(step, path, order === 'fixed' ? before : earlier, all.filter(takenBy(group)));
          before.push(step);
        }
      }
    }
  }

  settings(): void {
    const { core, study } = this;
    const { simulatedLoss, completion } = study;
    if (typeof simulatedLoss === 'string' && findRow(core.presetNames(), simulatedLoss) < 0)
      oneOf(simulatedLoss, core.presetNames(), 'simulatedLoss');
    for (const key of Object.keys(study.labels)) oneOf(key, Object.keys(WORDS), 'labels');
    insist(!completion.prolific || completion.code, 'completion.code', 'is needed for Prolific');
    insist(!completion.prolific || !completion.url, 'completion.url', 'cannot go with prolific');

    for (const [name, { file, noiseFile, levelDbSpl, ...rest }] of Object.entries(study.scenes)) {
      const field = `scenes.${name}`;
      const alone = !noiseFile && Object.keys(rest).length === 0;
      insist(!file || alone, `${field}.file`, 'is played as it is, and takes only levelDbSpl');
      const scene = sceneOf(study, name);
      const silent = noiseFile && scene.settings.noise === 'none';
      insist(!silent, `${field}.noise`, 'says where noiseFile plays from, so it cannot be none');
      const level = Math.round(levelDbSplOf(core, { kind: 'scene', scene }));
      const fault = `makes the scene ${level} dB SPL, and ${MOST_SCENE_DB_SPL} is the most`;
      insist(level <= MOST_SCENE_DB_SPL, `${field}.${levelDbSpl ? 'levelDbSpl' : 'snrDb'}`, fault);
    }
    this.scene(study.dhaspScene, 'dhaspScene');
    const { settings, speech } = sceneOf(study, study.dhaspScene);
    insist(speech !== SCENES[settings.scene].sound, 'dhaspScene', 'must have speech');

    let network: string | undefined;
    for (const [name, { denoiser }] of Object.entries(study.conditions)) {
      insist(!Object.values(ANCHORS).includes(name), `conditions.${name}`, "has an anchor's name");
      const url = METHODS[denoiser].model?.url;
      network ??= url;
      const fault = 'needs a second network, and a study can keep only one running';
      insist(!url || url === network, `conditions.${name}.denoiser`, fault);
    }
  }
}

/** Throws an InputError that names the first faulty field. */
export function checkStudy(core: Core, study: StudyFile): void {
  const checker = new Checker(core, study);
  checker.settings();
  checker.steps();
}
