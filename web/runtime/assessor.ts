// A scene or file by the measures other than the headline's: quality, loudness and the rest.
import type { Settings } from '../formats/settings.ts';
import type { Core } from './core.ts';
import { denoisingOf } from './denoising/methods.ts';
import { metricsNamed } from './measures.ts';
import type { NoPrediction, Playback, Predictor } from './predictor.ts';
import { Recent } from './recent.ts';
import { type Comparison, valuesOf } from './score.ts';

export interface Impression {
  /** HASQI, from 0 to 1. */
  quality: number;
  /** The same without frequency lowering and the denoiser, where either is on. */
  plainQuality?: number;
  loudnessPhons: number;
}

/** Values by name, parts included. Each is absent where the sound is too short. */
export type Measured = Record<string, number | undefined>;

/** The bounds are Earshot's own. Speech is this loud to typical ears at about 40 and 90 dB SPL. */
export function comfortOf(phons: number): 'soft' | 'comfortable' | 'tooLoud' {
  return phons < 60 ? 'soft' : phons <= 100 ? 'comfortable' : 'tooLoud';
}

export class Assessor {
  private readonly core: Core;
  private readonly predictor: Predictor;
  private readonly sounds = new Recent<Comparison | NoPrediction>(2);
  private readonly results = new Recent<Measured | NoPrediction>(128);

  constructor(core: Core, predictor: Predictor) {
    this.core = core;
    this.predictor = predictor;
  }

  measure(settings: Settings, source: Playback, names: string[]): Promise<Measured | NoPrediction> {
    return this.results.get([settings, source, names], async () => {
      const sounds = await this.sounds.get([settings, source], () =>
        this.predictor.atEars(settings, source),
      );
      if (typeof sounds === 'string') return sounds;
      const metrics = metricsNamed(this.core, names);
      const values = valuesOf(this.core, metrics, sounds);
      return Object.fromEntries(metrics.map((metric, i) => [metric.name, values[i]]));
    });
  }

  async impression(settings: Settings, source: Playback): Promise<Impression | NoPrediction> {
    const valueOf = async (of: Settings, name: string) => {
      const measured = await this.measure(of, source, [name]);
      return typeof measured === 'string' ? measured : (measured[name] ?? 'tooShort');
    };
    const quality = await valueOf(settings, 'hasqi');
    const loudnessPhons = await valueOf(settings, 'loudness-phon');
    if (typeof quality === 'string') return quality;
    if (typeof loudnessPhons === 'string') return loudnessPhons;
    const denoised = denoisingOf(settings, source).method !== 'none';
    if (settings.mode !== 'aided' || (!settings.lowering && !denoised))
      return { quality, loudnessPhons };
    const plain = await valueOf(
      { ...settings, lowering: null, denoiser: 'none', ownModel: undefined },
      'hasqi',
    );
    return { quality, loudnessPhons, ...(typeof plain === 'number' && { plainQuality: plain }) };
  }
}
