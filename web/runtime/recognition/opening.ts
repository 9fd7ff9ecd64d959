// Whisper's first token names the language, or says that there is no speech. Made to go on, it
// finds words in anything ("Thank you very much." in a café), and can be very sure of them.
import type { Continuations } from './beam.ts';
import type { Model } from './model.ts';

/** For a lone word, no speech can be the likeliest, but English is close behind. */
const LONE_WORD_PROBABILITY = 1 / 3;
/** Degraded English is put down to other languages too, but seldom so surely. */
const FOREIGN_PROBABILITY = 0.8;
const NAMED_PROBABILITY = 0.5;

export interface Opening {
  /** The probability that this is speech, and in English. */
  english: number;
  /** `en`; or for speech that is surely in another language, its code, or `und` if that is unsure. */
  language: string;
}

/** Nothing, where there is no speech. `candidates` has the likeliest first. */
export function openingOf(
  { noSpeech, languages }: Model['tokens'],
  candidates: Continuations['candidates'],
): Opening | undefined {
  // A token that is not among the candidates is at most as likely as the last.
  const chanceOf = (wanted: number) =>
    Math.exp(
      (candidates.find(({ token }) => token === wanted) ?? candidates.at(-1))?.logProbability ?? 0,
    );
  const english = chanceOf(languages.en);
  if (candidates[0]?.token === noSpeech && english < LONE_WORD_PROBABILITY) return undefined;
  if (1 - english - chanceOf(noSpeech) < FOREIGN_PROBABILITY) return { english, language: 'en' };
  const named = Object.entries(languages).find(([, token]) => chanceOf(token) > NAMED_PROBABILITY);
  return { english, language: named?.[0] ?? 'und' };
}
