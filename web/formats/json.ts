import { InputError } from './input-error.ts';
import { limitCount, LIMITS } from './limits.ts';

/** Before parsing, because a few bytes of JSON can ask for dozens of memory. */
export function limitJson(text: string, mostRecords = Infinity): void {
  let [depth, containers, commas, records] = [0, 0, 0, 1];
  let inString = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === '"') inString = !inString;
    else if (inString) i += Number(character === '\\');
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') {
      limitCount(++depth, LIMITS.nesting, 'levels of nesting');
      limitCount(++containers, LIMITS.jsonContainers, 'objects and lists');
    } else if (character === ',') {
      limitCount(++commas, LIMITS.jsonValues, 'values');
      if (depth === 1) limitCount(++records, mostRecords, 'records');
    }
  }
}

export async function parseJson(file: Blob): Promise<unknown> {
  return parseJsonText(await file.text());
}

/** `mostRecords` limits the entries of the outermost list. */
export function parseJsonText(text: string, mostRecords?: number): unknown {
  limitJson(text, mostRecords);
  try {
    return JSON.parse(text);
  } catch (cause) {
    // V8 goes on to quote the text near the fault, which could hold a name.
    const fault = (cause as Error).message.replace(/, (\.\.\.)?".*/s, '');
    throw new InputError(`The JSON is not valid: ${fault}.`, { cause });
  }
}
