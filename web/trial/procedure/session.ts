// What is recorded each time the page is opened.
import manifest from '../../../package.json' with { type: 'json' };
import { RESULT_VERSION, type Row } from '../../formats/trial/result.ts';
import { STUDY_VERSION } from '../../formats/trial/study.ts';

/** The parameters of a link that are kept: Prolific's three, and one for any other recruiter. */
export const LINK_IDS = ['PROLIFIC_PID', 'id', 'STUDY_ID', 'SESSION_ID'];
const MOST_CHARACTERS = 300;

export function sessionRows(facts: Record<string, string | undefined>): Omit<Row, 'step'>[] {
  const all = {
    app_version: manifest.version,
    study_version: String(STUDY_VERSION),
    result_version: String(RESULT_VERSION),
    ...facts,
  };
  return Object.entries(all)
    .filter(([, fact]) => fact)
    .map(([item, fact]) => ({
      kind: 'session',
      item: item.toLowerCase(),
      response: fact.slice(0, MOST_CHARACTERS),
    }));
}

/** Who the recruiter says that this is. */
export function recruitIn(rows: Row[]): string | undefined {
  return rows.find(
    ({ kind, item }) => kind === 'session' && (item === 'prolific_pid' || item === 'id'),
  )?.response;
}
