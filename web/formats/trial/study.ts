// The study file. Its fields are checked here, and how they refer to one another in
// web/trial/procedure/check.ts.
import * as v from 'valibot';
import { InputError } from '../input-error.ts';
import { parseJsonText } from '../json.ts';
import { loweringSchema } from '../fitting.ts';
import { listenerSchema } from '../listener.ts';
import { between, checked, version } from '../schema.ts';
import { SETTING_SCHEMAS as setting } from '../settings.ts';
import {
  described,
  line,
  listOf,
  name,
  names,
  plainWords,
  prose,
  soundFile,
  stringOr,
  textUpTo,
  utf8Of,
  whole,
} from './fields.ts';
import { fittingSpec, type Step, stepOrBlock } from './steps.ts';

export const STUDY_VERSION = 1;
export const NOT_VALID = 'The study is not valid';
const MOST_BYTES = 2e6;

const scene = v.strictObject({
  like: v.optional(
    described(
      setting.scene,
      'The shipped scene that gives the defaults; else the one of the same name, or quiet.',
    ),
  ),
  voice: v.optional(setting.voice),
  noise: v.optional(setting.noise),
  levelDbSpl: v.optional(setting.levelDbSpl),
  snrDb: v.optional(setting.snrDb),
  distanceM: v.optional(setting.distanceM),
  azimuthDegrees: v.optional(setting.azimuthDegrees),
  reverbSeconds: v.optional(setting.reverbSeconds),
  speechFile: v.optional(soundFile),
  noiseFile: v.optional(soundFile),
  file: v.optional(described(soundFile, 'Played as it is, with no room and no noise.')),
});

const condition = v.strictObject({
  fitting: fittingSpec,
  denoiser: v.optional(setting.denoiser, 'none'),
  lowering: v.optional(loweringSchema),
});

const completion = v.strictObject({
  text: v.optional(prose),
  code: v.optional(textUpTo(100)),
  prolific: v.optional(described(v.boolean(), 'Links back to Prolific with the code.')),
  url: v.optional(v.pipe(textUpTo(2000), v.regex(/^https?:\/\/\S+$/, 'must start with https://'))),
});

export const studySchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: version(STUDY_VERSION),
  title: textUpTo(200),
  contact: v.optional(described(line, 'Whom a participant can write to.')),
  language: v.optional(
    v.pipe(v.string(), v.regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$/, 'must be a tag such as en-GB')),
    'en',
  ),
  labels: v.optional(
    described(v.record(name, textUpTo(2000)), "Replace the page's own words."),
    {},
  ),
  seed: v.optional(whole(0, 2 ** 32 - 1), 1),
  groups: v.optional(described(names(2, 12), 'Participants join them in turn.')),
  simulatedLoss: v.optional(
    described(stringOr(name, listenerSchema), 'A preset or thresholds, for typical hearers.'),
  ),
  maxGainDb: v.optional(between(0, 60, 'dB'), 40),
  headroomDb: v.optional(
    described(between(3, 20, 'dB'), 'How much louder than comfortable a fitting may make speech.'),
    12,
  ),
  dhaspScene: v.optional(described(name, 'What DHASP is optimised on.'), 'booth'),
  scenes: v.optional(v.record(name, scene), {}),
  conditions: v.optional(v.record(name, condition), {}),
  steps: listOf(stepOrBlock, 1, 100),
  completion: v.optional(completion, {}),
});

export type StudyFile = v.InferOutput<typeof studySchema>;
/** What participants may see before they have finished. */
export type Study = Omit<StudyFile, 'completion'>;

export interface Completion {
  text?: string | string[];
  code?: string;
  url?: string;
}

/** What the participant's page loads. */
export interface PublishedStudy {
  study: Study;
  /** Ties results to the study. */
  digest: string;
  /** The address of each sound, by name. */
  sounds: Record<string, string>;
  /** Its data folder holds a pilot, and takes no people. */
  closed?: boolean;
}

const lineAt = (text: string, position: number) => text.slice(0, position).split('\n').length;

/** A study is written by hand, so the message says where the fault is. */
function parsed(text: string): unknown {
  try {
    return parseJsonText(text);
  } catch (error) {
    const { cause } = error as Error;
    if (!(cause instanceof SyntaxError)) throw error;
    const fault = cause.message
      .replace(
        / in JSON at position (\d+).*/,
        (_, position: string) => ` on line ${lineAt(text, Number(position))}`,
      )
      .replace(/ is not valid JSON$/, '')
      .replace(/\s+/g, ' ');
    throw new InputError(`The JSON is not valid: ${fault}`, { cause });
  }
}

/** `JSON.parse` keeps the last of two fields with one name, and says nothing. `json` must be valid. */
function refuseRepeatedFields(json: string): void {
  const open: Set<unknown>[] = [];
  for (const match of json.matchAll(/[{}]|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g)) {
    const [token, text = '', colon] = match;
    if (token === '{') open.push(new Set());
    if (token === '}') open.pop();
    if (!colon) continue;
    if (open.at(-1)?.has(JSON.parse(text)))
      throw new InputError(
        `${NOT_VALID}: ${text} is given again on line ${lineAt(json, match.index)}`,
      );
    open.at(-1)?.add(JSON.parse(text));
  }
}

const byName = v.optional(
  v.custom(
    (input) => !Array.isArray(input),
    'must be an object in { }, with a name for each entry',
  ),
);
/** Checked first: the faults that follow from a newer version, or from a list here, would mislead. */
const outline = v.object({ version: version(STUDY_VERSION), scenes: byName, conditions: byName });

export async function readStudy(file: Blob): Promise<StudyFile> {
  const text = await utf8Of(file, MOST_BYTES, 'a study');
  const content = parsed(text);
  refuseRepeatedFields(text);
  checked(outline, content, NOT_VALID, plainWords);
  return checked(studySchema, content, NOT_VALID, plainWords);
}

export function allSteps({ steps }: Study): Step[] {
  return steps.flatMap((step) => (step.type === 'block' ? step.steps : [step]));
}

export function completionOf({ completion }: StudyFile): Completion {
  const { text, code = '', url, prolific } = completion;
  const back = `https://app.prolific.com/submissions/complete?cc=${encodeURIComponent(code)}`;
  return { text, code: code || undefined, url: prolific ? back : url };
}
