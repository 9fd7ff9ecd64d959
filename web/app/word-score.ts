const NUMBERS = [
  ...'zero one two three four five six seven eight nine ten eleven twelve'.split(' '),
  ...'thir four fif six seven eigh nine'.split(' ').map((stem) => `${stem}teen`),
];
'twen thir for fif six seven eigh nine'
  .split(' ')
  .forEach((stem, i) => (NUMBERS[20 + 10 * i] = `${stem}ty`));

function wordsIn(sentence: string): string[] {
  const words =
    sentence
      .normalize('NFKC')
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.map((word) => (/^\d+$/.test(word) && NUMBERS[Number(word)]) || word);
}

/** Order, case and punctuation do not count, and each typed word counts once. */
export function scoreWords(said: string, typed: string): { right: number; total: number } {
  const unused = wordsIn(typed);
  const expected = wordsIn(said);
  const right = expected.filter(
    (word) => unused.includes(word) && unused.splice(unused.indexOf(word), 1).length > 0,
  );
  return { right: right.length, total: expected.length };
}
