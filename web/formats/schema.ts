// What Earshot's JSON formats share.
import * as v from 'valibot';
import { InputError } from './input-error.ts';

const MOST_POINTS = 64;

export function between(least: number, most: number, unit: string) {
  const message = `must be from ${least} to ${most} ${unit}`;
  return v.pipe(
    v.number('must be a number'),
    v.minValue(least, message),
    v.maxValue(most, message),
  );
}

export const frequenciesHz = v.pipe(
  v.array(between(20, 20000, 'Hz')),
  v.minLength(1, 'must not be empty'),
  v.maxLength(MOST_POINTS, `may have at most ${MOST_POINTS} frequencies`),
  v.check((hz) => hz.every((f, i) => f > (hz[i - 1] ?? 0)), 'must ascend, without repeats'),
);

export function oneForEachFrequency(
  curve: { frequenciesHz: number[] },
  values: unknown[],
): boolean {
  return values.length === curve.frequenciesHz.length;
}

/** A file without a version is taken to be of the first. */
export function version<N extends number>(current: N) {
  return v.optional(
    v.literal(current, ({ input }) =>
      typeof input === 'number' && input > current
        ? 'is from a newer Earshot than this one'
        : `must be the number ${current}`,
    ),
  );
}

/** Throws an InputError that names the first faulty field of `what`. `message` is the default. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  what: string,
  message?: v.ErrorMessage<v.InferIssue<Schema>>,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true, message });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const problem = issue.input === undefined ? 'is missing' : issue.message;
  throw new InputError(`${what}: ${v.getDotPath(issue) ?? 'the content'} ${problem}`);
}
