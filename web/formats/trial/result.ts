// A participant's results: what the page sends, what it offers for download, and what JATOS keeps.
// Each is a run of numbered records, so a repeat is harmless and a gap is plain.
import * as v from 'valibot';
import { InputError } from '../input-error.ts';
import { parseJsonText } from '../json.ts';
import { limitMarks } from '../limits.ts';
import { fittingSchema } from '../fitting.ts';
import { listenerSchema } from '../listener.ts';
import { between, checked, version } from '../schema.ts';
import { listOf, name, plainWords, utf8Of, whole } from './fields.ts';
import { MOST_ANSWER_CHARACTERS, MOST_NUMBER, MOST_QUESTIONS } from './steps.ts';

export const RESULT_VERSION = 1;
/** More than the largest file can hold, so that no count of adjustments can lose a run. */
const MOST_RECORDS = 10e6;
export const MOST_RESULT_FILE_BYTES = 200e6;

/** The frequencies at which fittings are compared. A curve has the left ear's, then the right's. */
export const CURVE_HZ = [250, 500, 1000, 2000, 4000, 6000];

/** Every kind of row, and what its columns hold. The data dictionary prints this. */
export const ROW_KINDS = {
  consent: 'The participant agreed.',
  enrolment:
    'item is order (their place in the counterbalancing), seed, group, or balanced (0 if the server was out of reach and the order was drawn at random).',
  session:
    'The page was opened. item is app_version, study_version, result_version, user_agent, or an id from the link.',
  device: 'The sound started. item is rate_hz, base_latency_ms or output_latency_ms.',
  read: 'An instruction was read.',
  'own-aids': 'response is removed, or none if they wear none.',
  audiogram: 'response is the thresholds as JSON, or skipped.',
  threshold: 'item is the ear and the frequency in Hz; value is in dB HL.',
  question:
    "item is the question's id; response is the answer, with a row for each of several choices; value is the number, or the option's position from 1.",
  level:
    'response is comfortable, or too-quiet at full volume. item is trim_db (the slider), or full_scale_db_spl (the level that the model gives an RMS of 1.0; not measured).',
  headphones:
    'repeat is the attempt; stimulus is the noise with the tone; response is the one chosen; value is 1 if right.',
  'headphone-check': 'value is 1 for a pass; repeat is the attempts taken.',
  adjustment: 'A control moved. item is the control; value is its setting, in dB from the start.',
  setting: 'A control was left here at the end of a stage (trial). item and value are as above.',
  comparison:
    'stimulus is the loudness, fullness and crispness of A and B in dB; response is A, B or neither.',
  fitting:
    'A self-fitting ended. response is the fitting as JSON; value is 1 if the cap changed it.',
  condition: 'A condition was first heard. response and value are as for fitting.',
  'digits-practice': 'As digits, but not counted.',
  digits: 'stimulus and response are the triplets; value is 1 if all three were right.',
  'digits-result':
    "item is srt_db (the threshold), deviation_db (the track's spread) or at_limit (1 if it met the end of its range).",
  sentence: 'stimulus is what was said; response is what was typed; see words and hits.',
  preference:
    'stimulus is the conditions played as A and B; response is the one preferred, or neither. condition and item are the pair in a fixed order, and value is 1 for condition, 0 for item and 0.5 for neither.',
  rating:
    'A MUSHRA rating. stimulus is the letter shown; item is condition, hidden-reference or anchor; value is from 0 to 100.',
  end: 'The participant finished.',
} as const;
export type RowKind = keyof typeof ROW_KINDS;

const text = v.pipe(v.string(), v.maxLength(MOST_ANSWER_CHARACTERS, 'is too long'));
const number = between(-MOST_NUMBER, MOST_NUMBER, '');
const count = v.optional(whole(0, 1e12));
const curve = listOf(number, 2 * CURVE_HZ.length, 2 * CURVE_HZ.length);

const row = v.strictObject({
  step: name,
  kind: v.picklist(Object.keys(ROW_KINDS) as RowKind[], 'is not a kind of row'),
  condition: v.optional(name),
  scene: v.optional(name),
  repeat: count,
  trial: count,
  item: v.optional(text),
  stimulus: v.optional(text),
  response: v.optional(v.pipe(v.string(), v.maxLength(20_000, 'is too long'))),
  value: v.optional(number),
  snrDb: v.optional(number),
  words: count,
  hits: count,
  /** For speech at 65 dB SPL. */
  gainsDb: v.optional(
    v.strictObject({ chosen: curve, start: curve, prescribed: v.optional(curve) }),
  ),
});

const plain = v.union([v.boolean(), number, text, v.null()]);
const answer = v.union([
  plain,
  listOf(v.union([plain, listOf(text, 0, 50)]), 0, MOST_QUESTIONS),
  listenerSchema,
  fittingSchema,
  v.pipe(v.record(name, plain), v.maxEntries(8, 'has too many entries')),
]);

/** How a task went, as the page saw it. */
const heard = v.strictObject({
  responseMs: whole(0, 1e12),
  plays: count,
  /** Only where the browser counts them. */
  underruns: count,
  /** The loudness guard turned the sound down. */
  guarded: v.optional(v.boolean()),
  /** The Wiener filter stood in for a network that was late. */
  fallback: v.optional(v.boolean()),
});

const record = v.strictObject({
  seq: whole(0, MOST_RECORDS - 1),
  /** By the participant's clock. */
  time: v.pipe(
    v.string(),
    v.isoTimestamp('must be a time'),
    v.check((time) => !isNaN(Date.parse(time)), 'must be a time'),
    v.transform((time) => new Date(time).toISOString()),
  ),
  /** Replaying these resumes the study. Adjustments and the like have none. */
  answer: v.optional(answer),
  heard: v.optional(heard),
  rows: listOf(row, 0, 6000),
});

const participantId = v.pipe(v.string(), v.regex(/^p[0-9a-f]{20}$/, "is not a participant's id"));

export const resultSchema = v.strictObject({
  version: v.unwrap(version(RESULT_VERSION)),
  /** The study's digest. */
  study: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/, "is not a study's digest")),
  participant: participantId,
  simulated: v.boolean(),
  records: v.pipe(
    listOf(record, 1, MOST_RECORDS),
    v.check(
      (all) => all.every(({ seq }, i) => seq === (all[0]?.seq ?? 0) + i),
      'must be numbered one after another',
    ),
  ),
});

export type Row = v.InferOutput<typeof row>;
export type Heard = v.InferOutput<typeof heard>;
export type TrialRecord = v.InferOutput<typeof record>;
export type Result = v.InferOutput<typeof resultSchema>;

export function checkedResult(value: unknown, where = 'The result'): Result {
  return checked(resultSchema, value, `${where} is not valid`, plainWords);
}

/** A downloaded result, or JATOS's export, which has one on each line. */
export async function readResults(file: Blob): Promise<Result[]> {
  const content = await utf8Of(file, MOST_RESULT_FILE_BYTES, 'results');
  if (!content.trimStart().startsWith('{'))
    throw new InputError('The file does not hold Earshot results, which start with {.');
  if (!/^\s*\{.*\}[ \t]*[\r\n]+\s*\{/.test(content)) return [checkedResult(parseJsonText(content))];
  for (const lineEnd of '\r\n') limitMarks(content, lineEnd, MOST_RECORDS, 'lines');
  return content.split(/\r\n?|\n/).flatMap((line, i) => {
    try {
      return line.trim() ? [checkedResult(parseJsonText(line))] : [];
    } catch (cause) {
      throw new InputError(`Line ${i + 1}: ${(cause as Error).message}`, { cause });
    }
  });
}
