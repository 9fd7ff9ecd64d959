// Reasons to look twice at a participant's data. None excludes anyone by itself.
import type { Row, RowKind, TrialRecord } from '../../formats/trial/result.ts';

/** A run as it is stored. */
export interface StoredRun {
  participant: string;
  simulated: boolean;
  /** Another run has the same id from the recruiter. */
  duplicate: boolean;
  records: TrialRecord[];
}

/** The same, with its rows to hand. */
export interface RunData extends StoredRun {
  rows: (kind: RowKind, item?: string) => Row[];
}

export function withRows(run: StoredRun): RunData {
  const byKind = new Map<RowKind, Row[]>();
  for (const record of run.records)
    for (const row of record.rows)
      if (!byKind.get(row.kind)?.push(row)) byKind.set(row.kind, [row]);
  const rows = (kind: RowKind, item?: string) =>
    (byKind.get(kind) ?? []).filter((row) => !item || row.item === item);
  return { ...run, rows };
}

const some = (rows: Row[], holds: (value: number) => boolean) =>
  rows.some(({ value }) => value !== undefined && holds(value));

export const FLAGS: Record<string, [meaning: string, raised: (run: RunData) => boolean]> = {
  headphones: [
    'Failed the headphone check, which was validated only on typical hearing',
    ({ rows }) => some(rows('headphone-check'), (passed) => !passed),
  ],
  'too-quiet': [
    'Could not reach a comfortable level',
    ({ rows }) => rows('level').some(({ response }) => response === 'too-quiet'),
  ],
  'no-audiogram': [
    'Skipped the audiogram, so that any prescription was for N2',
    ({ rows }) => rows('audiogram').some(({ response }) => response === 'skipped'),
  ],
  capped: [
    'The gain cap changed a condition or a chosen fitting',
    ({ rows }) => some([...rows('condition'), ...rows('fitting')], Boolean),
  ],
  unadjusted: [
    'Finished a self-fitting without moving a control',
    ({ rows }) => {
      const attemptOf = ({ step, repeat }: Row) => `${step} ${repeat}`;
      const worked = new Set([...rows('adjustment'), ...rows('comparison')].map(attemptOf));
      return rows('fitting').some((fitting) => !worked.has(attemptOf(fitting)));
    },
  ],
  'erratic-digits': [
    'A digit track spread by over 4 dB, or met the end of its range',
    ({ rows }) =>
      some(rows('digits-result', 'deviation_db'), (db) => db > 4) ||
      some(rows('digits-result', 'at_limit'), Boolean),
  ],
  'missed-reference': [
    'Rated the hidden reference under 90 in over 15% of MUSHRA trials',
    ({ rows }) => {
      const all = rows('rating', 'hidden-reference');
      return all.filter(({ value = 0 }) => value < 90).length > 0.15 * all.length;
    },
  ],
  underruns: [
    'The sound dropped out during over 10% of the tasks that played any',
    ({ records }) => {
      const played = records.filter(({ heard }) => heard?.plays);
      return played.filter(({ heard }) => heard?.underruns).length > 0.1 * played.length;
    },
  ],
  'low-rate': [
    'The device ran under 32 kHz, as a Bluetooth headset does during a call',
    ({ rows }) => some(rows('device', 'rate_hz'), (hz) => hz < 32000),
  ],
  guarded: [
    'The loudness guard turned a simulated loss down',
    ({ records }) => records.some(({ heard }) => heard?.guarded),
  ],
  fallback: [
    'The device was too slow for the network, and the Wiener filter stood in',
    ({ records }) => records.some(({ heard }) => heard?.fallback),
  ],
  resumed: [
    'Reloaded or came back: the volume may have changed, and an item may have been heard twice',
    ({ rows }) => rows('session', 'app_version').length > 1,
  ],
  unbalanced: [
    'Was offline on enrolling, so their group and order were drawn at random',
    ({ rows }) => some(rows('enrolment', 'balanced'), (balanced) => !balanced),
  ],
  duplicate: ["Another run has the same recruiter's id", ({ duplicate }) => duplicate],
};

export function flagsOf(run: RunData): string[] {
  return Object.entries(FLAGS).flatMap(([name, [, raised]]) => (raised(run) ? [name] : []));
}
