// Earshot's own JSON. Order and ranges are left to the rules that all formats share.
import * as v from 'valibot';
import { checked, oneForEachFrequency, version } from '../schema.ts';
import { parseJson } from '../json.ts';
import { EARS, type HearingTest } from './hearing-test.ts';

const numbers = v.array(v.number('must be a number'), 'must be a list');
const audiogram = v.pipe(
  v.object({
    frequenciesHz: numbers,
    levelsDbHl: numbers,
    airBoneGapsDb: v.optional(numbers),
    noResponseHz: v.optional(numbers),
  }),
  v.check((ear) => oneForEachFrequency(ear, ear.levelsDbHl), 'needs one level for each frequency'),
  v.check(
    (ear) => !ear.airBoneGapsDb || oneForEachFrequency(ear, ear.airBoneGapsDb),
    'needs one air-bone gap for each frequency',
  ),
  v.check((ear) => {
    const tested = new Set(ear.frequenciesHz);
    return (ear.noResponseHz ?? []).every((hz) => tested.has(hz));
  }, 'has a noResponseHz that is not among its frequencies'),
);
const schema = v.object({ version: version(1), left: audiogram, right: audiogram });

export async function read(file: Blob): Promise<HearingTest[]> {
  const listener = checked(schema, await parseJson(file), 'The listener');
  const thresholds = EARS.flatMap((ear) => {
    const { frequenciesHz, levelsDbHl, airBoneGapsDb, noResponseHz } = listener[ear];
    const unheard = new Set(noResponseHz);
    return frequenciesHz.map((hz, i) => ({
      ear,
      hz,
      dbHl: levelsDbHl[i],
      gapDb: airBoneGapsDb?.[i],
      noResponse: unheard.has(hz),
    }));
  });
  return [{ thresholds }];
}
