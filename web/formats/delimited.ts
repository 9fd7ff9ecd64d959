// CSV, and the tab-separated text that a spreadsheet puts on the clipboard.
import Papa from 'papaparse';
import { InputError } from './input-error.ts';
import { limitMarks } from './limits.ts';

const GUESS_FROM_CHARACTERS = 65536;

/** At most `mostRows` and one more, so that the caller can tell that there were too many. */
export function parseDelimited(content: string, mostRows: number, mostCells: number): string[][] {
  const text = content.replace(/\r\n?/g, '\n');
  // Papa guesses from the first ten rows, which titles and blank rows would use up.
  const body = text
    .slice(0, GUESS_FROM_CHARACTERS)
    .split('\n')
    .filter((line) => /[\t;|,]/.test(line));
  const { delimiter } = Papa.parse(body.join('\n'), {
    delimitersToGuess: ['\t', ';', '|', ','],
    preview: 1,
  }).meta;
  limitMarks(text, delimiter, mostCells, 'cells');
  // The fast mode would split all of the text into lines, however many there are.
  const { data, errors } = Papa.parse<string[]>(text, {
    delimiter,
    preview: mostRows + 1,
    fastMode: false,
  });
  const unclosed = errors.find(({ code }) => code === 'MissingQuotes');
  if (unclosed) throw new InputError(`Row ${(unclosed.row ?? 0) + 1} has an unclosed quote.`);
  return data;
}
