// What models/recogniser/export.py records about the recogniser, and the check of its files.
import { InputError } from '../../formats/input-error.ts';

export const HUB = 'https://huggingface.co';

export interface HubFile {
  name: string;
  bytes: number;
  sha256: string;
}

export interface Model {
  repository: string;
  revision: string;
  weights: HubFile;
  vocabulary: HubFile;
  /** Where the tokens' embeddings begin in the weights' file. */
  embeddingsOffset: number;
  width: number;
  /** The decoder's state before its first token. */
  pastShape: number[];
  tokens: {
    count: number;
    /** All before it are text. */
    end: number;
    start: number;
    /** After the language: transcribe, without timestamps. */
    task: number[];
    noSpeech: number;
    languages: Record<string, number> & { en: number };
    never: number[];
    neverFirst: number[];
  };
}

/** Reads a file of the built page. */
export type Shipped = (file: string) => Promise<Uint8Array>;

export async function readModel(shipped: Shipped): Promise<Model> {
  return JSON.parse(new TextDecoder().decode(await shipped('recogniser/model.json'))) as Model;
}

export const filesOf = (model: Model): HubFile[] => [model.vocabulary, model.weights];

export const bytesOf = (model: Model): number => model.vocabulary.bytes + model.weights.bytes;

export const megabytesOf = (model: Model): number => Math.ceil(bytesOf(model) / 1e6);

/** One of the hub's files, checked: in memory for loading, and as it is stored, to read again. */
export interface Opened {
  whole: Uint8Array<ArrayBuffer>;
  kept: Blob;
}

/** Its 151 MB would wait for a full garbage collection. A new owner goes at the next small one. */
export function release({ whole }: Opened): void {
  structuredClone(whole.buffer, { transfer: [whole.buffer] });
}

/** The graphs point into the weights' file, so no other would do. */
export async function faultOf(
  file: HubFile,
  size: number,
  sha256: () => string | Promise<string>,
): Promise<string | undefined> {
  if (size !== file.bytes) return `it has ${size} bytes instead of ${file.bytes}`;
  return (await sha256()) === file.sha256 ? undefined : 'its SHA-256 differs';
}

export const wrongFile = (model: Model, name: string, fault: string): string =>
  `${name} is damaged, or is not from ${model.repository}: ${fault}.`;

export async function openChecked(model: Model, file: HubFile, kept: Blob): Promise<Opened> {
  let whole = new Uint8Array();
  const fault = await faultOf(file, kept.size, async () => {
    whole = new Uint8Array(await kept.arrayBuffer());
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', whole));
    return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
  });
  if (fault) throw new InputError(wrongFile(model, file.name, fault));
  return { whole, kept };
}
