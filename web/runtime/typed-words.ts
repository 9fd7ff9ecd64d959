import { wordsIn } from './words.ts';

/** Order, case and punctuation do not count, and each typed word counts once. */
export function scoreWords(said: string, typed: string): { right: number; total: number } {
  const unused = wordsIn(typed);
  const expected = wordsIn(said);
  const right = expected.filter(
    (word) => unused.includes(word) && unused.splice(unused.indexOf(word), 1).length > 0,
  );
  return { right: right.length, total: expected.length };
}
