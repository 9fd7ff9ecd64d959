import { InputError } from '../../../runtime/input-error.ts';
import { limitCount, LIMITS } from '../limits.ts';

function limitNesting(text: string): void {
  let depth = 0;
  let inString = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === '"') inString = !inString;
    else if (inString) i += Number(character === '\\');
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') {
      limitCount(++depth, LIMITS.nesting, 'levels of nesting');
    }
  }
}

export async function parseJson(file: Blob): Promise<unknown> {
  return parseJsonText(await file.text());
}

export function parseJsonText(text: string): unknown {
  limitNesting(text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    // V8 goes on to quote the text near the fault, which could hold a name.
    const fault = (cause as Error).message.replace(/, (\.\.\.)?".*/s, '');
    throw new InputError(`The JSON is not valid: ${fault}.`, { cause });
  }
}
