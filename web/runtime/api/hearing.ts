// Checks what the package's users give for a listener and an aid.
import { type Fitting, fittingSchema, withSpeed } from '../../formats/fitting.ts';
import { type Listener, listenerSchema } from '../../formats/listener.ts';
import { checked } from '../../formats/schema.ts';
import type { Core } from '../core.ts';
import { prescribe, presetNamed } from '../tables.ts';

export function listenerGiven(core: Core, given: unknown): Listener {
  return typeof given === 'string'
    ? presetNamed(core, given)
    : checked(listenerSchema, given, 'The listener');
}

export function fittingGiven(core: Core, given: unknown, listener: Listener): Fitting {
  return typeof given === 'string'
    ? withSpeed(prescribe(core, given, listener), 'fast')
    : checked(fittingSchema, given, 'The aid');
}
