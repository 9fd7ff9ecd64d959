// Any fitting method by name: a prescription, or the optimiser with one of its objectives.
import { type Fitting, type Speed, withSpeed } from '../formats/fitting.ts';
import type { Listener } from '../formats/listener.ts';
import type { Core } from '../runtime/core.ts';
import { optimise } from '../runtime/optimise.ts';
import { findRow, prescribe, rowNamed } from '../runtime/tables.ts';
import { type SoundOptions, soundsFor } from './fitting-sounds.ts';

export interface FitOptions extends SoundOptions {
  speed?: Speed;
}

export function methodNames(core: Core): string[] {
  return [...core.prescriptionNames(), ...core.objectiveNames()];
}

export async function fitWith(
  core: Core,
  name: string,
  listener: Listener,
  options: FitOptions = {},
): Promise<Fitting> {
  const method = methodNames(core)[rowNamed(methodNames(core), name, 'method')] ?? name;
  const speed = options.speed ?? 'fast';
  if (findRow(core.prescriptionNames(), method) >= 0)
    return withSpeed(prescribe(core, method, listener), speed);
  const steps = [
    ...optimise(core, method, listener, await soundsFor(core, method, options), speed),
  ];
  return steps.reduce((_, last) => last);
}
