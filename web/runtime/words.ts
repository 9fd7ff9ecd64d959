// Sentences as words, and one sentence against another.
const NUMBERS = [
  ...'zero one two three four five six seven eight nine ten eleven twelve'.split(' '),
  ...'thir four fif six seven eigh nine'.split(' ').map((stem) => `${stem}teen`),
];
'twen thir for fif six seven eigh nine'
  .split(' ')
  .forEach((stem, i) => (NUMBERS[20 + 10 * i] = `${stem}ty`));

/** Without case or punctuation, and with the numerals that are one word spelled out. */
export function wordsIn(sentence: string): string[] {
  const words =
    sentence
      .normalize('NFKC')
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.map((word) => (/^\d+$/.test(word) && NUMBERS[Number(word)]) || word);
}

const SHORT_FORMS = new Map(Object.entries({ mr: 'mister', mrs: 'missus', dr: 'doctor' }));

const UNITS = Object.entries({ million: 1e6, thousand: 1000, hundred: 100 });

function cardinal(n: number): string {
  const [name, unit = 0] = UNITS.find(([, least]) => n >= least) ?? [];
  const rest = n % (unit || 10);
  const start = name ? `${cardinal((n - rest) / unit)} ${name}` : NUMBERS[n - rest];
  return NUMBERS[n] ?? (rest ? `${start} ${cardinal(rest)}` : `${start}`);
}

/** "615" may be "six one five", "six fifteen" or "six hundred fifteen". The plainest is first. */
function readingsOf(numeral: string): string[] {
  const each = [...numeral].map((digit) => NUMBERS[Number(digit)]).join(' ');
  if (numeral.startsWith('0') || numeral.length > 9) return [each];
  const n = Number(numeral);
  if (n < 100) return [cardinal(n), each];
  return [each, cardinal(n), `${cardinal(Math.floor(n / 100))} ${cardinal(n % 100)}`];
}

/** Abbreviations and numerals are spelled out: a numeral as `other` has it, if it does. */
export function spokenWordsIn(sentence: string, other = ''): string[] {
  const there = ` ${wordsIn(other)
    .join(' ')
    .replaceAll(/(hundred|thousand) and /g, '$1 ')} `;
  const spelled = sentence.replace(/\b\d+(,\d{3})*\b/g, (numeral) => {
    const readings = readingsOf(numeral.replaceAll(',', ''));
    return readings.find((reading) => there.includes(` ${reading} `)) ?? `${readings[0]}`;
  });
  return wordsIn(spelled).map((word) => SHORT_FORMS.get(word) ?? word);
}

/** Row i, column j: the edits from the first i words said to the first j heard. */
function editTable(said: string[], heard: string[], swapCost: number): Uint16Array[] {
  let above = Uint16Array.from({ length: heard.length + 1 }, (_, j) => j);
  const rows = said.map((word, i) => {
    const row = new Uint16Array(above.length).fill(i + 1);
    heard.forEach((other, j) => {
      const swapped = (above[j] ?? 0) + (word === other ? 0 : swapCost);
      row[j + 1] = Math.min(swapped, (above[j + 1] ?? 0) + 1, (row[j] ?? 0) + 1);
    });
    return (above = row);
  });
  return [above.map((_, j) => j), ...rows];
}

/** Words changed, dropped or added, for each word said. It can be over 1. */
export function wordErrorRate(said: string, heard: string): number {
  const words = spokenWordsIn(said, heard);
  return (
    (editTable(words, spokenWordsIn(heard, said), 1).at(-1)?.at(-1) ?? 0) / (words.length || 1)
  );
}

/** For each word said, whether it is among the most that were heard in the same order. */
export function wordsHeard(said: string[], heard: string[]): boolean[] {
  // A change that costs a drop and an addition leaves the longest common subsequence.
  const edits = editTable(said, heard, 2);
  const found = said.map(() => false);
  for (let i = said.length, j = heard.length; i > 0 && j > 0;) {
    if (said[i - 1] === heard[j - 1]) [found[--i], j] = [true, j - 1];
    else if ((edits[i - 1]?.[j] ?? 0) < (edits[i]?.[j - 1] ?? 0)) i--;
    else j--;
  }
  return found;
}
