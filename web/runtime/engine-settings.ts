import type { Settings } from '../formats/settings.ts';
import type { Core } from './core.ts';
import { denoisingOf } from './denoising/methods.ts';
import type { EngineSettings } from './engine-driver.ts';
import type { Hearing } from './hearing.ts';
import { mixLevelsOf, type Source } from './scenes.ts';

export function designOf(
  core: Core,
  { listener, fitting, implants }: Hearing,
  rateHz: number,
): Uint8Array<ArrayBuffer> {
  return implants ? core.designImplants() : core.designPath(rateHz, listener, fitting);
}

/** Everything but the path's design, which is slower to make and seldom changes. */
export function engineSettingsOf(
  core: Core,
  settings: Settings,
  source: Source,
  volumeDb: number,
): EngineSettings {
  const { mode, tinnitus, tinnitusEar, tinnitusHz, tinnitusDbSpl, levelMatched } = settings;
  return {
    levels: mixLevelsOf(core, settings, source),
    denoising: denoisingOf(settings, source),
    tinnitus: {
      tinnitus: mode === 'typical' ? 'none' : tinnitus,
      tinnitusEar,
      tinnitusHz,
      tinnitusDbSpl,
    },
    levelMatched,
    volumeDb,
  };
}
