// Turns a trial's material into the loops that the engine plays. Runs in a worker, and in Node.
import type { Fitting } from '../../formats/fitting.ts';
import type { Listener } from '../../formats/listener.ts';
import { channelAt, type Samples } from '../../runtime/audio.ts';
import type { Core } from '../../runtime/core.ts';
import type { Model } from '../../runtime/denoising/methods.ts';
import type { Network } from '../../runtime/denoising/network.ts';
import { Predictor } from '../../runtime/predictor.ts';
import { Recent } from '../../runtime/recent.ts';
import { type Deck, type Decode, Stage } from '../../runtime/stage.ts';
import { type Anchor, type Material, type Scene, sourceOf } from './material.ts';
import { HUGGINS_GAP_SECONDS } from './timing.ts';

const DIGIT_GAP_SECONDS = 0.2;
const NONE = new Float32Array();

/** That many frames of a loop, so that not every item meets the same stretch of noise. */
function stretchOf(loop: Samples, from: number, frames: number): Samples {
  const stretch = new Float32Array(loop.length > 0 ? frames : 0);
  for (let done = 0, at = Math.floor(from * loop.length); done < stretch.length; at = 0) {
    const part = loop.subarray(at, at + frames - done);
    stretch.set(part, done);
    done += part.length;
  }
  return stretch;
}

export class Decks {
  private readonly core: Core;
  readonly rateHz: number;
  private readonly decode: Decode;
  private readonly stage: Stage;
  private readonly utterances = new Recent<Samples>(24);
  private readonly made = new Recent<Deck>(6);

  constructor(core: Core, rateHz: number, decode: Decode) {
    this.core = core;
    this.rateHz = rateHz;
    this.decode = decode;
    this.stage = new Stage(core, rateHz, decode);
  }

  private utterance(name: string): Promise<Samples> {
    return this.utterances.get(name, async () =>
      this.core.utterance(channelAt(await this.decode(name, this.rateHz), 0), this.rateHz),
    );
  }

  private scene(scene: Scene): Promise<Deck> {
    const { stage } = this;
    if (scene.file) return stage.deck(scene.settings, sourceOf(scene));
    const speech = stage.loop(scene.speech).then((loop) => channelAt(loop, 0));
    return stage.inRoom(scene.settings, speech, scene.speech, scene.noise);
  }

  /** Talker and noise loop apart, so clipping, which cannot be split, is of the talker alone. */
  private anchored(scene: Scene, anchor: Anchor): Promise<Deck> {
    const { core, rateHz } = this;
    return this.made.get([scene, anchor], async () =>
      (await this.scene(scene)).map((loop, channel) => {
        if (anchor === 'clipped') return channel < 2 ? core.clippedAnchor(loop) : loop;
        return channel < 4 ? core.lowPassAnchor(loop, rateHz) : loop;
      }),
    );
  }

  /** Alike in both ears, in steady noise with the ten digits' spectrum. */
  private async digits(sounds: string[], digits: number[]): Promise<Deck> {
    const { core, rateHz, stage } = this;
    const all = await Promise.all(sounds.map((name) => this.utterance(name)));
    const noise = await this.made.get(sounds, () => {
      const masker = core.noiseLike(stage.padded(all), rateHz);
      return Promise.resolve([masker, masker]);
    });
    const speech = stage.padded(
      digits.map((digit) => all[digit] ?? NONE),
      DIGIT_GAP_SECONDS,
    );
    return [speech, speech, ...noise, speech, speech];
  }

  private huggins(target: number, seed: number): Deck {
    const noises = [1, 2, 3].map((interval) =>
      this.core.hugginsNoise(this.rateHz, interval === target, (seed + interval) >>> 0),
    );
    const ears = [0, 1].map((ear) =>
      this.stage.padded(
        noises.map((noise) => channelAt(noise, ear)),
        HUGGINS_GAP_SECONDS,
      ),
    );
    return [...ears, NONE, NONE, ...ears];
  }

  private sentence({ settings, noise }: Scene, sound: string): Promise<Deck> {
    const speech = this.utterance(sound).then((x) => this.stage.padded([x]));
    return this.stage.inRoom(settings, speech, ['once', sound], noise);
  }

  async of(material: Material): Promise<Deck> {
    if (material.kind === 'huggins') return this.huggins(material.target, material.seed);
    if (material.kind === 'scene') {
      const { scene, anchor } = material;
      return anchor ? this.anchored(scene, anchor) : this.scene(scene);
    }
    const deck = await (material.kind === 'digits'
      ? this.digits(material.sounds, material.digits)
      : this.sentence(material.scene, material.sound));
    const { length } = channelAt(deck, 0);
    return deck.map((loop, channel) =>
      channel === 2 || channel === 3 ? stretchOf(loop, material.noiseFrom, length) : loop,
    );
  }

  /** The main page's predictor, on this one deck whatever scene its settings name. */
  predictorOn(deck: Deck, network: (model: Model) => Promise<Network>): Predictor {
    const stage = new Stage(this.core, this.rateHz, this.decode);
    stage.deck = () => Promise.resolve(deck);
    return new Predictor(this.core, stage, network);
  }

  /** DHASP on a scene. These decks must be at `core.fitRateHz`. */
  async optimised(method: string, listener: Listener, scene: Scene): Promise<Fitting> {
    const noNetwork = () => Promise.reject(new Error('DHASP in a trial has no denoiser.'));
    const predictor = this.predictorOn(await this.scene(scene), noNetwork);
    // The researcher's speech may be in a room whose shipped sound is not speech.
    const source = { kind: 'sentence', index: 0 } as const;
    const settings = { ...scene.settings, listener };
    const steps = await predictor.optimiser(
      settings,
      scene.file ? sourceOf(scene) : source,
      method,
    );
    return [...steps].reduce((_, last) => last);
  }
}
