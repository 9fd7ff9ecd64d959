// Results that come as files: a participant's download, or JATOS's export.
import type { Result } from '../../formats/trial/result.ts';
import { InputError } from '../../formats/input-error.ts';
import { Refusal } from '../../trial/saving/keeper.ts';
import type { Store } from './store.ts';

const MOST_NAMED = 5;

/** Says what was added. If any is refused the rest are still kept, and an InputError says both. */
export function importResults(store: Store, results: Result[]): string {
  const start = ({ records }: Result) => records[0]?.seq ?? 0;
  const sorted = results.toSorted((a, b) => start(a) - start(b));
  const refused = new Map<string, string>();
  let added = 0;
  store.put(sorted).forEach((kept, i) => {
    const result = sorted[i] as Result;
    if (kept instanceof Refusal) refused.set(result.participant, kept.message);
    else if (kept.stored >= start(result)) added += kept.added;
    else if (!refused.has(result.participant))
      refused.set(result.participant, `Record ${kept.stored} is missing.`);
  });
  const people = new Set(results.map(({ participant }) => participant)).size;
  const done = `Read ${people} participant${people === 1 ? '' : 's'}, and added ${added} records.`;
  if (refused.size === 0) return done;
  const named = [...refused].slice(0, MOST_NAMED).map(([who, why]) => `${who}: ${why}`);
  throw new InputError(`${done} Refused ${refused.size}. ${named.join(' ')}`);
}
