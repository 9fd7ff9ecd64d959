// What a set of settings means for the ears.
import { type EarFitting, type Fitting, withSpeed } from '../formats/fitting.ts';
import type { Listener } from '../formats/listener.ts';
import type { Settings } from '../formats/settings.ts';
import type { Core } from './core.ts';
import { prescribe, presetNamed } from './tables.ts';

export function listenerOf(core: Core, { listener }: Pick<Settings, 'listener'>): Listener {
  return typeof listener === 'string' ? presetNamed(core, listener) : listener;
}

export function fittingOf(core: Core, settings: Settings): Fitting {
  const { speed, lowering, maxOutputDbSpl } = settings;
  const choice = settings[settings.slot];
  const gains =
    typeof choice === 'string' ? prescribe(core, choice, listenerOf(core, settings)) : choice.gains;
  const limited = (ear: EarFitting): EarFitting =>
    maxOutputDbSpl === null ? ear : { ...ear, maxOutputDbSpl };
  return withSpeed(
    { left: limited(gains.left), right: limited(gains.right), ...(lowering && { lowering }) },
    speed,
  );
}

export interface Hearing {
  listener: Listener;
  fitting?: Fitting;
  implants: boolean;
}

export function hearingOf(core: Core, settings: Settings): Hearing {
  const aided = settings.mode === 'aided';
  const implants = aided && settings.device === 'implants';
  return {
    listener:
      settings.mode === 'typical' ? presetNamed(core, 'normal') : listenerOf(core, settings),
    fitting: aided && !implants ? fittingOf(core, settings) : undefined,
    implants,
  };
}
