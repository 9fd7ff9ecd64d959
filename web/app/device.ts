// The player on the sound device. It is replaced when the device changes its rate or stops, and
// lightened when the device cannot keep up.
import { computed, signal } from '@preact/signals';
import type { Settings } from '../formats/settings.ts';
import { openAudio, presentRateHz } from '../runtime/engine-node.ts';
import { Player, type PlayerEvents } from '../runtime/player.ts';
import {
  afterReport,
  lightened,
  NOTHING_SHED,
  RATE_WITHOUT_TREBLE_HZ,
} from '../runtime/shedding.ts';
import { core, coreModule, settings, sounds, source, tell } from './state.ts';
import { text } from './text.ts';

/** A Bluetooth headset changes its rate a moment after its microphone opens or closes. */
const SETTLES_MS = 1500;

export class Device {
  readonly shedding = signal(NOTHING_SHED);
  readonly displaysShed = computed(() => this.shedding.value.stages.includes('displays'));
  private readonly events: PlayerEvents;
  private readonly replaced: () => void;
  private readonly trebleShed = computed(() => this.shedding.value.stages.includes('treble'));
  private readonly mostStrengthDb = computed(() => this.shedding.value.mostStrengthDb);
  private readonly wiener = computed(() => this.shedding.value.wiener);
  private context?: AudioContext;
  private opening?: Promise<Player>;
  /** A new engine cannot know how quiet the last one was, and the device may be turned up for that. */
  private hasPlayed = false;

  /** `replaced` is called when the player has been closed, and sound that was playing should go on. */
  constructor(events: PlayerEvents, replaced: () => void) {
    this.events = events;
    this.replaced = replaced;
    if ('mediaDevices' in navigator)
      navigator.mediaDevices.ondevicechange = () => this.checkRateSoon();
  }

  /** The same player until it is closed. */
  open(): Promise<Player> {
    const { events } = this;
    this.context ??= openAudio(
      'balanced',
      this.trebleShed.value ? RATE_WITHOUT_TREBLE_HZ : undefined,
    );
    const options = { module: coreModule, fadeUpSlowly: this.hasPlayed };
    return (this.opening ??= Player.create(this.context, options, core, sounds.decode, {
      ...events,
      status: (status) => {
        events.status(status);
        if (status.playing) this.follow(status.load);
      },
      stuck: () => {
        events.stuck();
        this.reopen();
      },
    }).catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    }));
  }

  isOpen(opening: Promise<Player>): boolean {
    return opening === this.opening;
  }

  /** The settings that the engine gets. */
  lightened(chosen: Settings): Settings {
    return lightened(chosen, {
      mostStrengthDb: this.mostStrengthDb.value,
      wiener: this.wiener.value,
    });
  }

  /** Brings back whatever was shed. */
  restore(): void {
    // Another denoiser can let more noise through, so the sound fades up again then too.
    const restart = this.trebleShed.value || this.wiener.value;
    this.shedding.value = NOTHING_SHED;
    if (restart) this.reopen();
  }

  checkRateSoon(): void {
    if (this.context) setTimeout(() => this.checkRate(), SETTLES_MS);
  }

  private checkRate(): void {
    if (!this.context || this.trebleShed.value) return;
    const rateHz = presentRateHz();
    if (rateHz === this.context.sampleRate) return;
    tell(text.listen.rateChanged(rateHz));
    this.reopen();
  }

  private follow(load: number): void {
    this.hasPlayed = true;
    const now = {
      settings: settings.value,
      source: source.value,
      rateHz: this.context?.sampleRate ?? 0,
    };
    const before = this.trebleShed.value;
    this.shedding.value = afterReport(this.shedding.value, load, now);
    if (this.trebleShed.value && !before) this.reopen();
  }

  private reopen(): void {
    const { context, opening } = this;
    const closeContext = () => void context?.close();
    if (opening) opening.then((old) => old.close(), closeContext);
    else closeContext();
    this.context = this.opening = undefined;
    this.replaced();
  }
}
