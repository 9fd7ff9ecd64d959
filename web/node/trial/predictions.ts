// Earshot's own predictions of words understood, for a pilot's simulated listeners.
import type { Fitting } from '../../formats/fitting.ts';
import type { Listener } from '../../formats/listener.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../formats/settings.ts';
import type { Core } from '../../runtime/core.ts';
import type { Network } from '../../runtime/denoising/network.ts';
import type { Playback, Predictor } from '../../runtime/predictor.ts';
import { Recent } from '../../runtime/recent.ts';
import { SCENES } from '../../runtime/scenes.ts';
import { type Deck, SENTENCE_LEAD_SECONDS } from '../../runtime/stage.ts';
import { rmsApart } from '../../trial/analysis/statistics.ts';
import { curveOf } from '../../trial/procedure/visit.ts';
import type { Decks } from '../../trial/sound/decks.ts';
import {
  type Material,
  mixLevelsFor,
  type Scene,
  type Sound,
  sourceOf,
} from '../../trial/sound/material.ts';
import { pagePath } from '../assets.ts';
import { loadNetwork } from '../denoisers.ts';

const EXCERPT_SECONDS = 3;
const SNR_GRID_DB = 4;
/** Everyone's own fitting differs, so those this close share a prediction. It is hardly audible. */
const ALIKE_DB = 3;
const IN_ROOM: Playback = { kind: 'sentence', index: 0 };

export class Predictions {
  private readonly core: Core;
  private readonly decks: Decks;
  private readonly predictors = new Recent<Predictor>(16);
  private readonly networks = new Recent<Network>(2);
  private readonly optimisedFittings = new Recent<Fitting>(64);
  private readonly known = new Map<string, number>();
  private readonly chosenBefore = new Map<string, { curve: number[]; fitting: Fitting }[]>();

  constructor(core: Core, decks: Decks) {
    this.core = core;
    this.decks = decks;
  }

  optimised(method: string, listener: Listener, scene: Scene): Promise<Fitting> {
    return this.optimisedFittings.get([method, listener], () =>
      this.decks.optimised(method, listener, scene),
    );
  }

  /** The first self-fitting that was like this one, for the same ears. */
  standIn(listener: Listener, fitting: Fitting): Fitting {
    const key = JSON.stringify([listener, fitting.lowering, !fitting.left.compression]);
    const before = this.chosenBefore.get(key) ?? [];
    const curve = curveOf(this.core, fitting);
    const alike = before.find((other) => rmsApart(curve, other.curve) < ALIKE_DB);
    if (!alike) this.chosenBefore.set(key, [...before, { curve, fitting }]);
    return alike?.fitting ?? fitting;
  }

  private predictor(material: Material): Promise<Predictor> {
    const network = ({ url }: { url: string }) =>
      this.networks.get(url, () => loadNetwork(pagePath(url)));
    return this.predictors.get(material, async () => {
      const deck = await this.decks.of(material);
      const start = material.kind === 'scene' ? 0 : SENTENCE_LEAD_SECONDS;
      const [from, to] = [start, start + EXCERPT_SECONDS].map((s) =>
        Math.round(s * this.decks.rateHz),
      );
      // Ears that were one array stay one, which halves the work.
      const excerpts = deck.map((loop) => loop.subarray(from, to));
      const excerpt: Deck = deck.flatMap((loop) => excerpts[deck.indexOf(loop)] ?? []);
      return this.decks.predictorOn(excerpt, network);
    });
  }

  private async predict(
    listener: Listener,
    { fitting, denoiser = 'none' }: Sound,
    material: Material,
    staging: Settings,
    source: Playback,
  ): Promise<number> {
    const settings: Settings = {
      ...staging,
      listener,
      denoiser,
      mode: fitting ? 'aided' : 'loss',
      ...(fitting && { fittingA: { origin: 'edited', gains: fitting } }),
      lowering: fitting?.lowering ?? null,
      speed: 'own',
    };
    const key = JSON.stringify([settings, material]);
    if (!this.known.has(key)) {
      const prediction = await (await this.predictor(material)).predict(settings, source);
      this.known.set(key, typeof prediction === 'string' ? 0 : prediction.percent / 100);
    }
    return this.known.get(key) ?? 0;
  }

  /** From 0 to 1. A sentence gets its scene's figure, as on the main page. */
  async wordsShare(listener: Listener, sound: Sound): Promise<number> {
    const { material } = sound;
    if (material.kind === 'huggins') return 0;
    if (material.kind !== 'digits') {
      const { scene } = material;
      const heard: Material = material.kind === 'scene' ? material : { kind: 'scene', scene };
      const source = scene.file ? sourceOf(scene) : IN_ROOM;
      return this.predict(listener, sound, heard, scene.settings, source);
    }
    const steady = { ...material, digits: [2, 4, 5, 6, 9], noiseFrom: 0, snrDb: 0 };
    const at = (snrDb: number) => {
      const levelDbSpl = mixLevelsFor(this.core, { ...material, snrDb }).talkerDbSpl;
      const booth = { ...DEFAULT_SETTINGS, ...SCENES.booth.defaults, levelDbSpl, snrDb };
      return this.predict(listener, sound, steady, booth, IN_ROOM);
    };
    const below = SNR_GRID_DB * Math.floor(material.snrDb / SNR_GRID_DB);
    const along = (material.snrDb - below) / SNR_GRID_DB;
    return (1 - along) * (await at(below)) + (along && along * (await at(below + SNR_GRID_DB)));
  }
}
