// The Clarity challenges' listeners.json: listeners keyed by id, in a list, or one alone.
import * as v from 'valibot';
import { checked } from '../schema.ts';
import { parseJson } from '../json.ts';
import { EARS, type HearingTest } from './hearing-test.ts';

const number = v.number('must be a number');
const levels = v.optional(v.array(v.nullable(number), 'must be a list'));
const schema = v.pipe(
  v.object(
    {
      name: v.optional(v.unknown()),
      audiogram_cfs: v.array(number, 'must be a list'),
      audiogram_levels_l: levels,
      audiogram_levels_r: levels,
    },
    'must be a listener',
  ),
  v.check(
    ({ audiogram_cfs: hz, audiogram_levels_l: left, audiogram_levels_r: right }) =>
      [left, right].every((ear) => !ear?.length || ear.length === hz.length),
    'needs one level for each frequency',
  ),
);

export async function read(file: Blob): Promise<HearingTest[]> {
  const json = Object(await parseJson(file)) as object;
  const keyed = !Array.isArray(json) && !('audiogram_cfs' in json);
  return Object.entries(keyed ? json : [json].flat()).map(([key, value], index) => {
    const listener = checked(schema, value, `Clarity listener ${index + 1}`);
    const byEar = { left: listener.audiogram_levels_l, right: listener.audiogram_levels_r };
    const thresholds = EARS.flatMap((ear) =>
      listener.audiogram_cfs.flatMap((hz, i) => {
        const dbHl = byEar[ear]?.[i];
        return typeof dbHl === 'number' ? { ear, hz, dbHl } : [];
      }),
    );
    return { person: key, id: keyed ? key : String(listener.name), thresholds };
  });
}
