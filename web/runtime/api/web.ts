// `earshot/web`: the page's engine, with its guard and limiter, as a node in any Web Audio graph.
import * as v from 'valibot';
import { between, checked } from '../../formats/schema.ts';
import { DEFAULT_SETTINGS } from '../../formats/settings.ts';
import { type Core, instantiateCore } from '../core.ts';
import { type EngineSettings, MICROPHONE_TRIM_DB } from '../engine-driver.ts';
import { createEngineNode } from '../engine-node.ts';
import { engineSettingsOf } from '../engine-settings.ts';
import { InputError } from '../../formats/input-error.ts';
import type { Command, EngineStatus } from '../messages.ts';
import { HIGHEST_RATE_HZ, LOWEST_RATE_HZ } from '../rates.ts';
import { Recent } from '../recent.ts';
import { fittingGiven, listenerGiven } from './hearing.ts';
import type { Aid, Listener } from './types.ts';

export type * from './types.ts';

/** What can change while the sound plays. */
export interface Hearing {
  /** By default, `normal`. */
  listener?: Listener;
  /** By default, none. A prescription follows the listener. */
  aid?: Aid | null;
  /** `false` leaves the simulator out, and gives the aid's own output. */
  loss?: boolean;
  /** The aid's noise reduction. By default, none. */
  denoiser?: 'none' | 'wiener';
  /** Turns a loss that would be nearly silent up, towards the level of typical hearing. */
  levelMatched?: boolean;
  /** From −60 to 20. It acts after the simulator, so it does not change what is simulated. */
  volumeDb?: number;
}

export interface EarshotOptions extends Hearing {
  /** The level of an input whose RMS is 1.0. By default 91, which puts −26 dBFS at 65 dB SPL. */
  fullScaleDbSpl?: number;
  /** Set it if a microphone feeds the node. Its channels are mixed, and howling mutes it and sends `howl`. */
  microphone?: boolean;
}

/** It takes one or two channels, and gives the left and the right ear. */
export interface EarshotNode extends AudioNode {
  /** Cross-fades to the change. Bad input throws an Error that names the cause, and changes nothing. */
  set(changes: Hearing): void;
  /** The same for all settings. */
  readonly delaySeconds: number;
  /** The loudness guard has lately had to turn the sound down. */
  readonly tooLoud: boolean;
  /** Fades in again after a howl. */
  unmute(): void;
  /** Fades out, and then stops for good, so that it takes no more of the processor. */
  close(): void;
}

const flag = v.boolean('must be true or false');
const HEARING = {
  listener: v.optional(v.unknown(), 'normal'),
  aid: v.optional(v.unknown(), null),
  loss: v.optional(flag, true),
  denoiser: v.optional(v.picklist(['none', 'wiener'], 'must be none or wiener'), 'none'),
  levelMatched: v.optional(flag, false),
  volumeDb: v.optional(between(-60, 20, 'dB'), 0),
};
const hearingSchema = v.strictObject(HEARING, 'is not something that can be set');
const optionsSchema = v.strictObject(
  {
    ...HEARING,
    fullScaleDbSpl: v.optional(between(40, 140, 'dB SPL'), 91),
    microphone: v.optional(flag, false),
  },
  'is not an option',
);

// Bundlers find a module's files by this very form of words.
const CORE_URL = new URL('./core.wasm', import.meta.url);
const WORKLET_URL = new URL('./worklet.js', import.meta.url);

async function load(): Promise<{ module: WebAssembly.Module; core: Core }> {
  const response = await fetch(CORE_URL);
  if (!response.ok) throw new Error(`${CORE_URL.href} could not be loaded (${response.status}).`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  return { module, core: await instantiateCore(module) };
}

const loaded = new Recent<Awaited<ReturnType<typeof load>>>(1);

/** With a new design only where the ears have changed, because each is cross-faded to. */
function settingsMaker(core: Core, rateHz: number, fullScaleDbSpl: number) {
  let designed = '';
  return (hearing: v.InferOutput<typeof hearingSchema>): EngineSettings => {
    const { aid, denoiser, levelMatched, volumeDb } = hearing;
    const listener = listenerGiven(core, hearing.listener);
    const loss = hearing.loss ? listener : undefined;
    const fitting = aid === null ? undefined : fittingGiven(core, aid, listener);
    const key = JSON.stringify([loss, fitting]);
    const design = key === designed ? undefined : core.designPath(rateHz, loss, fitting);
    designed = key;
    const levelDbSpl = fullScaleDbSpl - MICROPHONE_TRIM_DB;
    // At this volume, typical hearing comes out as it went in.
    const unityDb = core.engineFullScaleDbSpl - fullScaleDbSpl;
    const settings = { ...DEFAULT_SETTINGS, denoiser, levelMatched, levelDbSpl };
    return {
      ...engineSettingsOf(core, settings, { kind: 'microphone' }, unityDb + volumeDb),
      design,
    };
  };
}

/** The node fades in over its first second. Bad input rejects with an Error that names the cause. */
export async function createEarshot(
  context: BaseAudioContext,
  options: EarshotOptions = {},
): Promise<EarshotNode> {
  const { fullScaleDbSpl, microphone, ...first } = checked(optionsSchema, options, 'The options');
  const rateHz = context.sampleRate;
  if (!context.audioWorklet) throw new InputError('Earshot needs HTTPS, or a page on localhost.');
  if (rateHz < LOWEST_RATE_HZ || rateHz > HIGHEST_RATE_HZ) {
    throw new InputError(
      `The context runs at ${rateHz} Hz; give it a sampleRate from ${LOWEST_RATE_HZ} to ${HIGHEST_RATE_HZ}.`,
    );
  }

  const { module, core } = await loaded.get('core', load);
  const settingsOf = settingsMaker(core, rateHz, fullScaleDbSpl);
  let hearing = structuredClone(first);
  const commands = [
    { settings: settingsOf(hearing) },
    { cue: { neverHowls: !microphone } },
    { playing: true },
  ];
  // Howling is listened for in one channel, so a microphone's two are mixed.
  const channels = microphone ? 1 : 2;
  const started = await createEngineNode(context, WORKLET_URL, channels, { module, commands });
  const { node } = started;
  const send = (command: Command) => node.port.postMessage(command);
  const earshot = Object.assign(node, {
    delaySeconds: started.status.delaySeconds,
    tooLoud: false,
    set(changes: Hearing) {
      // An undefined volume must not bring back the default, which may be far louder.
      const given = Object.entries(changes).filter(([, value]) => value !== undefined);
      const next = checked(
        hearingSchema,
        { ...hearing, ...Object.fromEntries(given) },
        'The changes',
      );
      send({ settings: settingsOf(next) });
      hearing = structuredClone(next);
    },
    unmute: () => send({ playing: true }),
    close: () => send({ close: true }),
  });
  let howled = false;
  node.port.onmessage = ({ data }: MessageEvent<EngineStatus>) => {
    earshot.tooLoud = data.tooLoud;
    if (data.howled && !howled) node.dispatchEvent(new Event('howl'));
    howled = data.howled;
  };
  return earshot;
}
