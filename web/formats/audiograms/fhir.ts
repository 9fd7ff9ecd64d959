// HL7 FHIR R4 Observations, one for each threshold or with thresholds as components.
import * as v from 'valibot';
import { InputError } from '../input-error.ts';
import { checked } from '../schema.ts';
import { parseJson } from '../json.ts';
import { earName, quoted, type Ear, type HearingTest, type Threshold } from './hearing-test.ts';

/** LOINC panel 89015-2 (Regenstrief Institute): air conduction, as hertz, left ear, right ear. */
const LOINC = [
  [250, '91375-6', '91374-9'],
  [500, '89024-4', '89025-1'],
  [750, '91379-8', '91378-0'],
  [1000, '89016-0', '89017-8'],
  [1500, '91373-1', '91372-3'],
  [2000, '89018-6', '89019-4'],
  [3000, '89020-2', '89021-0'],
  [4000, '89022-8', '89023-6'],
  [5000, '91377-2', '91376-4'],
  [6000, '89026-9', '89027-7'],
  [8000, '89028-5', '89029-3'],
] as const;
const POINTS = new Map<unknown, { ear: Ear; hz: number }>();
for (const [hz, left, right] of LOINC) {
  POINTS.set(left, { ear: 'left', hz }).set(right, { ear: 'right', hz });
}

const text = v.nullish(v.string('must be text'));
const coded = v.object({ code: v.object({ coding: v.array(v.object({ code: text })) }) });
const measured = v.object({
  valueQuantity: v.nullish(
    v.object({ value: v.nullish(v.number('must be a number')), comparator: text, unit: text }),
  ),
});
const observationSchema = v.looseObject({
  status: text,
  subject: v.nullish(v.unknown()),
  effectiveDateTime: text,
  effectiveInstant: text,
  effectivePeriod: v.nullish(v.object({ start: text })),
  component: v.nullish(v.array(v.unknown(), 'must be a list')),
});

function observationsIn(value: unknown): unknown[] {
  if (typeof value !== 'object' || value === null) return [];
  const hasResult = ['valueQuantity', 'component', 'dataAbsentReason'].some((key) => key in value);
  if ('resourceType' in value && hasResult) return [value];
  return Object.values(value).flatMap(observationsIn);
}

function thresholds(part: unknown, notes: string[]): Threshold[] {
  if (!v.is(coded, part)) return [];
  const point = part.code.coding.map(({ code }) => POINTS.get(code)).find(Boolean);
  if (!point) return [];
  const what = `${earName(point.ear)} at ${point.hz} Hz`;
  const { value, comparator, unit } = checked(measured, part, what).valueQuantity ?? {};
  if (unit && !/^(dB|decibels?)[ [{(]*(HL)?[\]})]?$/i.test(unit)) {
    throw new InputError(`${what}: the unit ${quoted(unit)} is not dB HL.`);
  }
  if (typeof value === 'number') {
    return [{ ...point, dbHl: value, noResponse: comparator?.startsWith('>') }];
  }
  notes.push(`${what} has no level and is left out.`);
  return [];
}

export async function read(file: Blob): Promise<HearingTest[]> {
  const days = new Map<string, HearingTest[]>();
  for (const resource of observationsIn(await parseJson(file))) {
    const observation = checked(observationSchema, resource, 'A FHIR Observation');
    if (/^(entered-in-error|cancelled)$/.test(observation.status ?? '')) continue;
    const notes: string[] = [];
    const parts = [observation, ...(observation.component ?? [])];
    const found = parts.flatMap((part) => thresholds(part, notes));
    if (found.length + notes.length === 0) continue;

    const { subject, effectiveDateTime, effectiveInstant, effectivePeriod } = observation;
    const referred = v.is(v.object({ reference: v.string() }), subject);
    const person = referred ? subject.reference : JSON.stringify(subject);
    const date = effectiveDateTime ?? effectiveInstant ?? effectivePeriod?.start ?? undefined;
    // The points of one test can each have their own time.
    const key = `${date?.slice(0, 10)} ${person}`;
    const day = days.get(key) ?? [];
    day.push({ person, date, thresholds: found, notes });
    days.set(key, day);
  }
  return [...days.values()].map((day) => ({
    ...day[0],
    thresholds: day.flatMap((part) => part.thresholds),
    notes: day.flatMap((part) => part.notes ?? []),
    hasRetests: true,
  }));
}
