// Settings in a URL's fragment, which browsers never send to a server. Every setting is written
// under its own key, so that a later default cannot change a link and one damaged value loses
// only itself. Objects are JSON, deflated, in base64url after a tilde.
import * as v from 'valibot';
import { DEFAULT_SETTINGS, SETTING_SCHEMAS, type SettingName, type Settings } from './settings.ts';

const VERSION = '1';
/** Without this at the end the link was cut short, and its last value may be too: 2 for 25. */
const END = 'end';
const MOST_CHARACTERS = 8000;
const NAMES = Object.keys(SETTING_SCHEMAS) as SettingName[];

export interface OpenedLink {
  settings: Settings;
  /** The settings that were missing or unreadable, and have their defaults. */
  dropped: SettingName[];
  /** Why all of them were. */
  refused?: 'newer' | 'unreadable';
}

function through(stream: GenericTransformStream, data: BlobPart): Response {
  return new Response(new Blob([data]).stream().pipeThrough(stream));
}

async function encode(value: unknown): Promise<string> {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const packed = await through(
    new CompressionStream('deflate'),
    JSON.stringify(value),
  ).arrayBuffer();
  const base64 = btoa(String.fromCharCode(...new Uint8Array(packed)));
  return `~${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

async function decode(text: string): Promise<unknown> {
  if (!text.startsWith('~'))
    return /^(true|false|null|-?\d.*)$/.test(text) ? JSON.parse(text) : text;
  const binary = atob(text.slice(1).replaceAll('-', '+').replaceAll('_', '/'));
  return through(
    new DecompressionStream('deflate'),
    Uint8Array.from(binary, (c) => c.charCodeAt(0)),
  ).json();
}

export async function toFragment(settings: Settings): Promise<string> {
  const pairs = NAMES.map(
    async (key) => `${key}=${encodeURIComponent(await encode(settings[key]))}`,
  );
  return [`v=${VERSION}`, ...(await Promise.all(pairs)), END].join('&');
}

/** `names` are the presets and prescriptions that this Earshot has. */
export async function fromFragment(
  fragment: string,
  names: { presets: string[]; prescriptions: string[] },
): Promise<OpenedLink> {
  const settings = { ...DEFAULT_SETTINGS };
  const text = fragment.replace(/^#/, '');
  if (!text) return { settings, dropped: [] };
  const pairs = new URLSearchParams(text.length > MOST_CHARACTERS ? '' : text);
  if (pairs.get('v') !== VERSION) {
    return {
      settings,
      dropped: [],
      refused: Number(pairs.get('v')) > Number(VERSION) ? 'newer' : 'unreadable',
    };
  }
  if (!pairs.has(END)) pairs.delete([...pairs.keys()].at(-1) ?? '');
  const known: Partial<Record<SettingName, string[]>> = {
    listener: names.presets,
    fittingA: names.prescriptions,
    fittingB: names.prescriptions,
  };
  const dropped: SettingName[] = [];
  for (const key of NAMES) {
    const result = v.safeParse(
      SETTING_SCHEMAS[key],
      await decode(pairs.get(key) ?? '').catch(() => undefined),
      // A few thousand characters can unpack to millions of faults.
      { abortEarly: true },
    );
    const unknown =
      typeof result.output === 'string' && known[key]?.includes(result.output) === false;
    if (result.success && !unknown) Object.assign(settings, { [key]: result.output });
    else dropped.push(key);
  }
  return { settings, dropped };
}
