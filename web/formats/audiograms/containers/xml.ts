// saxes neither expands a DTD's entities nor fetches anything, so both kinds of attack are errors.
import { SaxesParser } from 'saxes';
import { InputError } from '../../input-error.ts';
import { limitBytes, limitCount, LIMITS } from '../../limits.ts';

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

export const childText = (parent: XmlElement | undefined, name: string) =>
  parent?.children.find((child) => child.name === name)?.text.trim();

export function descendants(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.flatMap((child) =>
    child.name === name ? [child] : descendants(child, name),
  );
}

/** The outermost elements with one of `names`, as they arrive. Nothing else is kept. */
export async function* elements(
  xml: AsyncIterable<string>,
  ...names: string[]
): AsyncGenerator<XmlElement> {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  const complete: XmlElement[] = [];
  let depth = 0;
  let kept = 0;
  let sinceTag = 0;

  const addText = (text: string) => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name: prefixed, attributes }) => {
    sinceTag = 0;
    limitCount(++depth, LIMITS.nesting, 'levels of nesting');
    const name = prefixed.slice(prefixed.indexOf(':') + 1);
    if (open.length === 0 && !names.includes(name)) return;
    kept = open.length === 0 ? 1 : kept + 1;
    limitCount(kept, LIMITS.elementsInRecord, 'XML elements in one record');
    const element = { name, attributes, children: [], text: '' };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => {
    depth--;
    const element = open.pop();
    if (element && open.length === 0) complete.push(element);
  });
  parser.on('error', (cause) => {
    const fault = cause.message.replace(/^(\d+):\d+/, 'line $1').slice(0, 100);
    throw new InputError(`The XML is damaged or cut short (${fault})`, { cause });
  });

  for await (const text of xml) {
    limitBytes(sinceTag, LIMITS.textBytes, 'one XML value');
    sinceTag += text.length;
    parser.write(text);
    yield* complete.splice(0);
  }
  parser.close();
}
