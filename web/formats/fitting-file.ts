// A fitting from a file or from pasted text: Earshot's JSON, or a gain table.
import { InputError } from './input-error.ts';
import { parseJson } from './json.ts';
import { limitBytes } from './limits.ts';
import { type Fitting, fittingSchema } from './fitting.ts';
import { parseGainTable } from './gain-table.ts';
import { checked } from './schema.ts';

const MOST_BYTES = 1e6;

export async function readFitting(file: Blob): Promise<Fitting> {
  limitBytes(file.size, MOST_BYTES, 'a fitting');
  const text = (await file.text()).trim();
  if (!text) throw new InputError('There is nothing to read: the file or text is empty.');
  const content = text.startsWith('{') ? await parseJson(file) : parseGainTable(text);
  const { left, right, lowering } = checked(fittingSchema, content, 'The fitting is not valid');
  return { left, right, ...(lowering && { lowering }) };
}
