// One steady prediction for a whole scene or file, and the fitting that is best for it.
import type { MixLevels, Words } from '#core';
import type { Fitting } from '../formats/fitting.ts';
import type { Settings } from '../formats/settings.ts';
import { type Audio, channelAt, type Samples } from './audio.ts';
import type { Core } from './core.ts';
import {
  type Denoiser,
  type Denoising,
  denoisingOf,
  type Model,
  NO_DENOISING,
} from './denoising/methods.ts';
import type { Network } from './denoising/network.ts';
import { type Hearing, hearingOf, listenerOf } from './hearing.ts';
import { InputError } from '../formats/input-error.ts';
import { checkFittingSpeech, optimise } from './optimise.ts';
import { Recent } from './recent.ts';
import { render } from './render.ts';
import { mixLevelsOf, SCENES, type Source } from './scenes.ts';
import { type Comparison, haspiOfEars, type HaspiScore, wordsOf } from './score.ts';
import { type Deck, deckKey, type Stage } from './stage.ts';
import { presetNamed } from './tables.ts';

export type Playback = Exclude<Source, { kind: 'microphone' }>;

export interface Prediction extends Words {
  haspi: number;
  unmaskingDb: number;
  /** The words that HASPI alone would give, without the ceiling described at `withCeilings`. */
  uncappedPercent: number;
}

/** Why there is no prediction. */
export type NoPrediction = 'implants' | 'notSpeech' | 'tooShort';

interface Heard {
  ears: HaspiScore[];
  unmaskingDb: number;
}

interface Cue {
  deck: Deck;
  levels: MixLevels;
  hearing: Hearing;
  denoising: Denoising;
}

const LONGEST_SECONDS = 20;

/**
 * For an impaired ear HASPI rises when a little noise is added, because the noise lifts the
 * envelopes over the threshold; people gain nothing from it. So the index has a ceiling: this
 * ear's score for the talker `alone`, times what the scene leaves of a `typical` ear's.
 */
export function withCeilings(
  ears: HaspiScore[],
  alone: HaspiScore[],
  typical: HaspiScore[],
): HaspiScore[] {
  const at = (scores: HaspiScore[], ear: number) =>
    scores[ear] ?? scores[0] ?? { value: 1, audibleShare: 1 };
  return ears.map((score, ear) => ({
    ...score,
    value: Math.min(score.value, at(alone, ear).value * at(typical, ear).value),
    // Hearing the noise does not count. The ceiling goes with this share's square.
    audibleShare: at(alone, ear).audibleShare * Math.sqrt(Math.min(1, at(typical, ear).value)),
  }));
}

export class Predictor {
  private readonly core: Core;
  private readonly stage: Stage;
  private readonly network: (model: Model) => Promise<Network>;
  private readonly results = new Recent<Heard>(128);
  /** A network takes longer than all the rest, and its result serves any listener and fitting. */
  private readonly denoised = new Recent<Audio>(4);

  constructor(core: Core, stage: Stage, network: (model: Model) => Promise<Network>) {
    this.core = core;
    this.stage = stage;
    this.network = network;
  }

  /** A long file is represented by its loudest stretch. */
  private excerpt(deck: Deck): Deck {
    const frames = LONGEST_SECONDS * this.stage.rateHz;
    const { length } = channelAt(deck, 0);
    if (length <= frames) return deck;
    const energyFrom = (start: number) =>
      [0, 1].reduce(
        (sum, ear) =>
          sum + this.core.levelsOf(channelAt(deck, ear).subarray(start, start + frames)).energy,
        0,
      );
    const starts = Array.from({ length: Math.ceil(length / frames) }, (_, i) =>
      Math.min(i * frames, length - frames),
    );
    const energies = starts.map(energyFrom);
    const start = starts[energies.indexOf(Math.max(...energies))] ?? 0;
    return deck.map((loop) => loop.subarray(start, start + frames));
  }

  private audio(channels: Samples[]): Audio {
    return { channels, rateHz: this.stage.rateHz };
  }

  private async denoiser({ model, ...denoising }: Denoising): Promise<Denoiser | undefined> {
    return denoising.method === 'none'
      ? undefined
      : { ...denoising, network: model && (await this.network(model)) };
  }

  private async mix(
    key: string,
    deck: Deck,
    levels: MixLevels,
    { listener, fitting }: Hearing,
    denoising: Denoising,
  ): Promise<Comparison> {
    const { core, stage } = this;
    const { clean, aids } = core.mixLoops(deck, levels, channelAt(deck, 0).length, stage.rateHz);
    const channels = deck[0] === deck[1] && deck[2] === deck[3] ? 1 : 2;
    const input = this.audio(aids.slice(0, channels));
    const denoised =
      denoising.method === 'none'
        ? input
        : await this.denoised.get([key, levels, denoising], async () =>
            render(core, input, { denoiser: await this.denoiser(denoising), pascalsPerUnit: 1 }),
          );
    const processed = await render(core, denoised, { fitting, pascalsPerUnit: 1 });
    const reference = this.audio(clean.slice(0, channels));
    return { reference, processed, listener, pascalsPerUnit: 1 };
  }

  /** Each ear's HASPI for a deck, which `key` identifies. */
  private hear(
    key: string,
    deck: Deck,
    levels: MixLevels,
    hearing: Hearing,
    denoising: Denoising,
  ): Promise<Heard> {
    const { core } = this;
    const { rateHz } = this.stage;
    const { listener, fitting } = hearing;
    return this.results.get([key, levels, hearing, denoising], async () => {
      // What two ears gain over the better one counts as that much less noise. A remote
      // microphone sends both ears the same sound, and leaves nothing to gain. Nor does a denoiser
      // that compares the ears itself: the noise that it leaves comes from the talker's direction.
      const unmaskingDb =
        levels.remoteMicrophone || denoising.binaural
          ? 0
          : core.binauralUnmaskingDb(
              deck.slice(0, 2),
              deck.slice(2, 4),
              levels.noiseDbSpl,
              rateHz,
              listener,
              fitting,
            );
      const unmasked = { ...levels, noiseDbSpl: levels.noiseDbSpl - unmaskingDb };
      const sounds = await this.mix(key, deck, unmasked, hearing, denoising);
      return { unmaskingDb, ears: haspiOfEars(core, sounds) };
    });
  }

  private async cue(settings: Settings, source: Playback): Promise<Cue | NoPrediction> {
    const hearing = hearingOf(this.core, settings);
    if (hearing.implants) return 'implants';
    if (source.kind === 'scene' && SCENES[settings.scene].sound) return 'notSpeech';
    const remoteMicrophone = settings.remoteMicrophone && !!hearing.fitting;
    return {
      hearing,
      levels: mixLevelsOf(this.core, { ...settings, remoteMicrophone }, source),
      denoising: settings.mode === 'aided' ? denoisingOf(settings, source) : NO_DENOISING,
      deck: this.excerpt(await this.stage.deck(settings, source)),
    };
  }

  /** The talker alone, and what reaches the ears, for any measure to compare. */
  async atEars(settings: Settings, source: Playback): Promise<Comparison | NoPrediction> {
    const cue = await this.cue(settings, source);
    return typeof cue === 'string'
      ? cue
      : this.mix(deckKey(settings, source), cue.deck, cue.levels, cue.hearing, cue.denoising);
  }

  /**
   * `checkpoint` runs between the slow steps, and can end the work by throwing.
   */
  async predict(
    settings: Settings,
    source: Playback,
    checkpoint = async () => {},
  ): Promise<Prediction | NoPrediction> {
    const { core } = this;
    const cue = await this.cue(settings, source);
    if (typeof cue === 'string') return cue;
    const { deck, levels, hearing, denoising } = cue;
    const key = deckKey(settings, source);
    await checkpoint();
    const { ears, unmaskingDb } = await this.hear(key, deck, levels, hearing, denoising);

    let capped = ears;
    if (settings.mode !== 'typical' && source.kind !== 'file') {
      await checkpoint();
      const typical = await this.hear(
        key,
        deck,
        levels,
        {
          ...hearing,
          listener: presetNamed(core, 'normal'),
          fitting: undefined,
        },
        denoising,
      );
      const [clean, silence] = [channelAt(deck, 4), new Float32Array()];
      const talkerDbSpl = levels.remoteMicrophone ? levels.cleanDbSpl : levels.talkerDbSpl;
      const aloneLevels = { ...levels, talkerDbSpl, noiseDbSpl: 0, remoteMicrophone: false };
      await checkpoint();
      const alone = await this.hear(
        settings.voice,
        [clean, clean, silence, silence, clean, clean],
        aloneLevels,
        hearing,
        NO_DENOISING,
      );
      capped = withCeilings(ears, alone.ears, typical.ears);
    }
    const [words, uncapped] = [wordsOf(core, capped), wordsOf(core, ears)];
    if (!words || !uncapped) return 'tooShort';
    return {
      ...words,
      haspi: Math.max(...capped.map(({ value }) => value)),
      unmaskingDb,
      uncappedPercent: uncapped.percent,
    };
  }

  /** DHASP on this scene's own speech, noise and denoiser; see `optimise`. */
  async optimiser(
    settings: Settings,
    source: Playback,
    method: string,
  ): Promise<Generator<Fitting>> {
    const { core } = this;
    if (source.kind === 'scene' && SCENES[settings.scene].sound)
      throw new InputError('This scene has no speech to fit on.');
    const deck = this.excerpt(await this.stage.deck(settings, source));
    const levels = mixLevelsOf(core, settings, source);
    const { clean, aids } = core.mixLoops(
      deck,
      levels,
      channelAt(deck, 0).length,
      this.stage.rateHz,
    );
    checkFittingSpeech(core, this.audio(clean));
    const heard = await render(core, this.audio(aids), {
      denoiser: await this.denoiser(denoisingOf(settings, source)),
      pascalsPerUnit: 1,
    });
    return optimise(
      core,
      method,
      listenerOf(core, settings),
      [{ clean: this.audio(clean), heard }],
      settings.speed === 'own' ? 'fast' : settings.speed,
    );
  }
}
