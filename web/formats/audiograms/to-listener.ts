import { InputError } from '../input-error.ts';
import { listenerSchema, type Audiogram, type Listener } from '../listener.ts';
import { checked, frequenciesHz } from '../schema.ts';
import { airBoneGaps } from './air-bone-gaps.ts';
import { curve, type Point } from './curve.ts';
import { earName, EARS, type Ear, type HearingTest } from './hearing-test.ts';

function noResponseNotes(air: Point[], ear: Ear): string[] {
  const unheard = air.filter(({ noResponse }) => noResponse);
  return [...new Set(unheard.map(({ dbHl }) => dbHl))].map((level) => {
    const hz = unheard.filter(({ dbHl }) => dbHl === level).map((point) => point.hz);
    return `${earName(ear)}: no response at ${hz.join(', ')} Hz; ${level} dB HL is used.`;
  });
}

export function toListener(test: HearingTest): { listener: Listener; notes: string[] } {
  const notes = [...(test.notes ?? [])];
  const points = (ear: Ear, bone: boolean) => {
    const found = curve(test, ear, bone, notes);
    const hz = found.map((point) => point.hz);
    // Early, because finding the gaps takes time quadratic in the number of frequencies.
    if (hz.length > 0) checked(frequenciesHz, hz, earName(ear));
    return found;
  };
  const air = { right: points('right', false), left: points('left', false) };
  const bone = { right: points('right', true), left: points('left', true) };

  const missing = EARS.filter((ear) => air[ear].length === 0);
  if (missing.length > 0) {
    const which = missing.length > 1 ? 'either ear' : `the ${missing[0]} ear`;
    const fault = `There are no air-conduction thresholds for ${which}; both ears are needed.`;
    throw new InputError([fault, ...new Set(test.notes)].join(' '));
  }

  const audiogram = (ear: Ear, other: Ear): Audiogram => {
    notes.push(...noResponseNotes(air[ear], ear));
    if (bone[ear].length === 0 && bone[other].length > 0) {
      notes.push(`${earName(ear)}: there is no bone conduction, so no air-bone gap is assumed.`);
    }
    const gaps =
      bone[ear].length > 0
        ? airBoneGaps(air[ear], bone[ear], air[other], notes)
        : air[ear].map(({ gapDb }) => gapDb ?? 0);
    const noResponseHz = air[ear].filter(({ noResponse }) => noResponse).map(({ hz }) => hz);
    return {
      frequenciesHz: air[ear].map(({ hz }) => hz),
      levelsDbHl: air[ear].map(({ dbHl }) => dbHl),
      ...(gaps.some(Boolean) && { airBoneGapsDb: gaps }),
      ...(noResponseHz.length > 0 && { noResponseHz }),
    };
  };
  const listener = { right: audiogram('right', 'left'), left: audiogram('left', 'right') };
  checked(listenerSchema, listener, 'The audiogram');
  return { listener, notes: [...new Set(notes)] };
}
