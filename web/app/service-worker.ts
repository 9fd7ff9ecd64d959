// Offline use. The network is always asked first, so nobody is left on an old version.
/** The build writes these: what the first sound needs, everything else that is small, and a hash. */
declare const FILES: { first: string[]; rest: string[]; version: string };

interface LifeEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  addEventListener(type: string, listener: (event: LifeEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
  registration: { scope: string };
};

/** Several copies of Earshot can share a host, each under its own path. */
const PREFIX = `earshot ${self.registration.scope} `;
const cache = () => caches.open(PREFIX + FILES.version);

async function store(files: string[]): Promise<void> {
  const kept = await cache();
  for (const file of files) if (!(await kept.match(file))) await kept.add(file);
}

async function answer(request: Request): Promise<Response> {
  const kept = await cache();
  const key =
    request.mode === 'navigate' && /\/(index\.html)?$/.test(new URL(request.url).pathname)
      ? 'index.html'
      : request.url;
  try {
    const response = await fetch(request);
    // A trial server may later take this address, and its pages and results must not be kept.
    if (response.status === 200 && response.headers.get('cache-control') !== 'no-store')
      kept.put(key, response.clone()).catch(() => undefined);
    return response;
  } catch {
    return (await kept.match(key, { ignoreVary: true })) ?? Response.error();
  }
}

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== PREFIX + FILES.version,
  );
  await Promise.all([...old.map((name) => caches.delete(name)), self.clients.claim()]);
}

self.addEventListener('install', (event) =>
  event.waitUntil(store(FILES.first).then(() => self.skipWaiting())),
);
self.addEventListener('activate', (event) => event.waitUntil(takeOver()));
self.addEventListener('message', (event) => event.waitUntil(store(FILES.rest)));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method === 'GET' && request.url.startsWith(self.registration.scope))
    event.respondWith(answer(request));
});

export {};
