// Keeps the recogniser's files in the browser, so that they are downloaded once. A private window or
// a full disk may refuse, and they then last only for the visit.
import { urlOf } from './download.ts';
import { HUB, type HubFile, type Model } from './model.ts';

const NAME = 'earshot-recogniser';

export async function stored(model: Model, file: HubFile): Promise<Blob | undefined> {
  try {
    return await (await caches.match(urlOf(HUB, model, file), { cacheName: NAME }))?.blob();
  } catch {
    return undefined;
  }
}

export async function store(model: Model, file: HubFile, content: Blob): Promise<void> {
  try {
    await (await caches.open(NAME)).put(urlOf(HUB, model, file), new Response(content));
  } catch {
    // The page then says that it is not kept.
  }
}

export const emptyStore = (): Promise<boolean> => caches.delete(NAME);
