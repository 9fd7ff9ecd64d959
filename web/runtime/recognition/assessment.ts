// A whole sound by the recogniser's measures (Tu 2023, chapters 5 and 6), for the better ear.
import type { Listener } from '../../formats/listener.ts';
import type { Core } from '../core.ts';
import { levelsOf, pascalsPerUnit } from '../levels.ts';
import { type Recording, recordingOf, secondsOf } from '../recording.ts';
import type { Comparison } from '../score.ts';
import { presetNamed } from '../tables.ts';
import { spokenWordsIn, wordsHeard } from '../words.ts';
import { heardBy } from './ear.ts';
import { excerptOf, piecesOf, type Span } from './pieces.ts';
import type { Recognition } from './recogniser.ts';
import { type Listening, recognised } from './remembered.ts';

const LEAST_SECONDS = 0.26;
/** The reference stands for what was said, so typical ears get it at an everyday level. */
const REFERENCE_DB_SPL = 65;
/** A piece this far under the loudest is a long pause, and not speech that was missed. */
const PAUSE_GAIN = 10 ** (-35 / 20);
const LAYERS = ['decoder', 'encoder', 'frontEnd'] as const;

export interface Assessment {
  text: string;
  /** The share of the words said that were heard, in order. */
  words?: number;
  /** At the decoder, the encoder and the front end. */
  similarity?: number[];
  confidence: number;
  /** Negated, as in the thesis, so that more is better. */
  entropy: number;
  /** Where some of the speech is surely not English: its language's code, or `und`. */
  language?: string;
}

/** Nothing for an ear that heard no speech. */
type Ears = (Recognition | undefined)[];

interface Piece {
  seconds: number;
  ears: (Pick<Recognition, 'text' | 'confidence' | 'entropy'> | undefined)[];
  language: string;
  /** These two, where the reference has speech. */
  said?: string;
  similarity?: number[];
}

async function listen(
  core: Core,
  recogniser: Listening,
  sound: Recording,
  scale: number,
  listener: Listener,
): Promise<Ears> {
  const ears: Ears = [];
  for (const [ear, audiogram] of [listener.left, listener.right].entries()) {
    const { samples, audible } = heardBy(core, sound, ear, scale, audiogram);
    const found = audible ? await recognised(recogniser, samples) : undefined;
    ears.push(found?.text ? found : undefined);
  }
  return ears;
}

const surest = (ears: Ears) =>
  ears.toSorted((a, b) => (b?.confidence ?? 0) - (a?.confidence ?? 0))[0];

function similarityOf(core: Core, clean: Ears, heard: Ears, width: number): number[] {
  return LAYERS.map((layer) => {
    const of = (ears: Ears) =>
      [...new Set(ears)].flatMap((ear) => (ear ? [ear[layer].values] : []));
    return core.similarity(of(clean), of(heard), width, layer === 'decoder');
  });
}

/** The stretch that the two sounds share, with the delay removed. */
export function aligned(
  core: Core,
  sounds: Comparison,
): { processed: Recording; reference?: Recording } {
  const processed = recordingOf(sounds.processed);
  if (!sounds.reference) return { processed };
  const reference = recordingOf(sounds.reference);
  const delay = core.delaySeconds(reference, processed, sounds.pascalsPerUnit);
  const start = Math.max(0, -delay);
  const end = Math.min(secondsOf(reference), secondsOf(processed) - delay);
  return {
    reference: excerptOf(reference, [start, end]),
    processed: excerptOf(processed, [start + delay, end + delay]),
  };
}

function spokenPieces(core: Core, sound: Recording): Span[] {
  const pieces = piecesOf(core, sound);
  const levels = pieces.map((span) => levelsOf(core, excerptOf(sound, span)).rms);
  return pieces.filter((_, i) => (levels[i] ?? 0) >= PAUSE_GAIN * Math.max(...levels));
}

function meanOver(pieces: Piece[], value: (piece: Piece) => number): number {
  const sum = (of: typeof value) => pieces.reduce((total, x) => total + x.seconds * of(x), 0);
  return sum(value) / sum(() => 1);
}

function combined(pieces: Piece[], mostEntropy: number, given?: string): Assessment {
  const joined = (texts: (string | undefined)[]) => texts.filter(Boolean).join(' ');
  const said = given ?? joined(pieces.map((piece) => piece.said));
  const ears = [0, 1].map((ear) => {
    const at = (piece: Piece) => piece.ears[ear];
    const text = joined(pieces.map((piece) => at(piece)?.text));
    const found = wordsHeard(spokenWordsIn(said, text), spokenWordsIn(text, said));
    return {
      text,
      right: found.filter(Boolean).length / (found.length || 1),
      confidence: meanOver(pieces, (piece) => at(piece)?.confidence ?? 0),
      entropy: meanOver(pieces, (piece) => at(piece)?.entropy ?? mostEntropy),
    };
  });
  const [better] = ears.toSorted((a, b) => b.right - a.right || b.confidence - a.confidence);
  const compared = pieces.filter(({ similarity }) => similarity);
  return {
    text: better?.text ?? '',
    words: spokenWordsIn(said).length > 0 ? better?.right : undefined,
    similarity: compared[0]?.similarity?.map((_, i) =>
      meanOver(compared, ({ similarity }) => similarity?.[i] ?? NaN),
    ),
    confidence: Math.max(...ears.map(({ confidence }) => confidence)),
    entropy: -Math.min(...ears.map(({ entropy }) => entropy)),
    language: pieces.find(({ language }) => language !== 'en')?.language,
  };
}

/** Nothing, where the sound is too short. The reference is recognised only for `compare`. */
export async function assess(
  core: Core,
  recogniser: Listening,
  sounds: Comparison,
  { compare }: { compare: boolean },
): Promise<Assessment | undefined> {
  const { processed, reference } = aligned(core, sounds);
  if (secondsOf(processed) < LEAST_SECONDS) return undefined;
  const typical = presetNamed(core, 'normal');
  const scale = pascalsPerUnit(core, reference ?? processed, { levelDbSpl: REFERENCE_DB_SPL });
  const pieces: Piece[] = [];
  for (const span of spokenPieces(core, reference ?? processed)) {
    const hear = (sound: Recording, pascals: number, listener: Listener) =>
      listen(core, recogniser, excerptOf(sound, span), pascals, listener);
    const heard = await hear(processed, sounds.pascalsPerUnit, sounds.listener);
    const clean = reference && compare ? await hear(reference, scale, typical) : [];
    const source = surest(clean);
    pieces.push({
      seconds: span[1] - span[0],
      // Without the hidden states, which for a long file would fill the memory.
      ears: heard.map((x) => x && { text: x.text, confidence: x.confidence, entropy: x.entropy }),
      language: (source ?? surest(heard))?.language ?? 'en',
      said: source?.text,
      similarity: source && similarityOf(core, clean, heard, source.decoder.width),
    });
  }
  return combined(pieces, recogniser.mostEntropy, sounds.said);
}
