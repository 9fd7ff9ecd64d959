// Renders settings into the loops that the mixer plays. Runs in a worker.
import type { Settings } from '../formats/settings.ts';
import captions from '../sounds/captions.json' with { type: 'json' };
import { channelAt, type Samples } from './audio.ts';
import type { Core } from './core.ts';
import { InputError } from '../formats/input-error.ts';
import { atMostStereo } from './levels.ts';
import { Recent } from './recent.ts';
import { NOISES, noiseSound, roomOf, SCENES, type Source } from './scenes.ts';

/** Gives a shipped sound, or the user's file, by name. Only the page can decode sound. */
export type Decode = (name: string, rateHz: number) => Promise<Samples[]>;

/** Pairs of ears at 1 Pa RMS: the talker in the room, the noise, and the talker alone. */
export type Deck = Samples[];

/** A lone sentence comes after the noise has faded in, and its echoes get time to die away. */
export const SENTENCE_LEAD_SECONDS = 1.3;
const SENTENCE_TAIL_SECONDS = 0.7;

export class Stage {
  private readonly core: Core;
  readonly rateHz: number;
  private readonly decode: Decode;
  private readonly loops = new Recent<Samples[]>(6);
  private readonly placed = new Recent<Samples[]>(5);

  constructor(core: Core, rateHz: number, decode: Decode) {
    this.core = core;
    this.rateHz = rateHz;
    this.decode = decode;
  }

  loop(name: string): Promise<Samples[]> {
    return this.loops.get(name, async () => {
      const { core, rateHz } = this;
      return core.loopOf(
        atMostStereo(core, { rateHz, channels: await this.decode(name, rateHz) }).channels,
        rateHz,
      );
    });
  }

  private async talker({ scene, voice }: Settings, source: Source): Promise<Samples> {
    if (source.kind !== 'sentence')
      return channelAt(await this.loop(SCENES[scene].sound ?? `talker-${voice}`), 0);
    const { start = 0, end = 0 } = captions[`exercise-${voice}`][source.index] ?? {};
    const loop = channelAt(await this.loop(`exercise-${voice}`), 0);
    return this.padded([loop.subarray(this.frames(start), this.frames(end))]);
  }

  private frames(seconds: number): number {
    return Math.round(seconds * this.rateHz);
  }

  /** Sounds to be played once, one after another. */
  padded(parts: Samples[], gapSeconds = 0): Samples {
    const gap = this.frames(gapSeconds);
    const padded = new Float32Array(
      parts.reduce((total, { length }) => total + length + gap, -gap) +
        this.frames(SENTENCE_LEAD_SECONDS + SENTENCE_TAIL_SECONDS),
    );
    let start = this.frames(SENTENCE_LEAD_SECONDS);
    for (const part of parts) {
      padded.set(part, start);
      start += part.length + gap;
    }
    return padded;
  }

  private async fileDeck(id: string): Promise<Deck> {
    const channels = await this.loop(id);
    if (channels.every((channel) => this.core.levelsOf(channel).peak === 0)) {
      throw new InputError('The file is silent.');
    }
    const ears = [channelAt(channels, 0), channelAt(channels, 1)];
    return [...ears, new Float32Array(), new Float32Array(), ...ears];
  }

  async deck(settings: Settings, source: Exclude<Source, { kind: 'microphone' }>): Promise<Deck> {
    if (source.kind === 'file') return this.fileDeck(source.id);
    const { scene, voice } = settings;
    return this.inRoom(settings, this.talker(settings, source), [scene, voice, source]);
  }

  /** Any talker, whom `key` identifies, and any noise, where the settings put them. */
  async inRoom(
    settings: Settings,
    speech: Promise<Samples>,
    key: unknown,
    name = noiseSound(settings),
  ): Promise<Deck> {
    const { core, rateHz } = this;
    const { azimuthDegrees, distanceM } = settings;
    const { places, dry } = NOISES[settings.noise];
    const room = roomOf(settings);
    const noiseRoom = dry ? room : { volumeM3: 1, reverbSeconds: 0 };

    const noise = this.placed.get([name, noiseRoom, places], async () =>
      core.placeLoop(
        places.length > 0 ? channelAt(await this.loop(name), 0) : new Float32Array(),
        noiseRoom,
        places,
        rateHz,
      ),
    );
    const clean = await speech;
    const talker = this.placed.get([key, room, azimuthDegrees, distanceM], () =>
      Promise.resolve(core.placeLoop(clean, room, [{ azimuthDegrees, distanceM }], rateHz)),
    );
    return [...(await talker), ...(await noise), clean, clean];
  }
}

/** Equal for settings that have the same deck. */
export function deckKey(settings: Settings, source: Source): string {
  const { scene, voice, noise, azimuthDegrees, distanceM, reverbSeconds } = settings;
  const staging = [scene, voice, noise, azimuthDegrees, distanceM, reverbSeconds];
  return JSON.stringify([
    source,
    source.kind === 'file' || source.kind === 'microphone' ? [] : staging,
  ]);
}

/** For another thread. The stage keeps its own, and a loop that serves twice is copied once. */
export function copyOfDeck(deck: Deck): [copy: Deck, buffers: ArrayBuffer[]] {
  const copies = new Map([...new Set(deck)].map((loop) => [loop, loop.slice()]));
  return [deck.map((loop) => copies.get(loop) ?? loop), [...copies.values()].map((x) => x.buffer)];
}
