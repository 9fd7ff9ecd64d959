// Fetches the recogniser's files from the hub, once the user has agreed.
import { InputError } from '../../formats/input-error.ts';
import type { HubFile, Model } from './model.ts';

const MOST_SILENCE_MS = 60_000;

export const urlOf = (hub: string, model: Model, file: HubFile): string =>
  `${hub}/${model.repository}/resolve/${model.revision}/${file.name}`;

/** `progress` gets the size of each part as it comes, and `keep` checks and stores the whole. */
export async function download<Kept>(
  hub: string,
  model: Model,
  file: HubFile,
  progress: (bytes: number) => void,
  keep: (content: ReadableStream<Uint8Array>) => Promise<Kept>,
): Promise<Kept> {
  const stop = new AbortController();
  const watch = () =>
    setTimeout(() => stop.abort(new Error('nothing came for a minute')), MOST_SILENCE_MS);
  let watching = watch();
  try {
    const response = await fetch(urlOf(hub, model, file), {
      signal: stop.signal,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
    });
    if (!response.ok || !response.body)
      throw new Error(`it answered with status ${response.status}`);
    let received = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(part, next) {
        received += part.length;
        if (received > file.bytes) return stop.abort(new Error('it sent too much'));
        clearTimeout(watching);
        watching = watch();
        progress(part.length);
        next.enqueue(part);
      },
    });
    return await keep(response.body.pipeThrough(counter));
  } catch (error) {
    // The Fetch standard has every network error be a TypeError, with no useful message.
    const cause = (stop.signal.aborted ? stop.signal.reason : error) as Error;
    const why = [cause, cause.cause].some((one) => one instanceof TypeError)
      ? 'the connection failed'
      : cause.message;
    throw new InputError(
      `The recogniser could not be downloaded from ${new URL(hub).host}: ${why.replace(/\.$/, '')}.`,
      { cause },
    );
  } finally {
    clearTimeout(watching);
    stop.abort();
  }
}
