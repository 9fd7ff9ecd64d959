// What each of a page's threads holds after collecting its garbage, through Chromium's DevTools.
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { CDPSession, Page } from 'puppeteer-core';

export interface ThreadMemory {
  name: string;
  /** The JavaScript heap, its array buffers, and the browser's objects behind it. */
  scriptMb: number;
  wasmMb: number;
}

/** DevTools' own ways to collect garbage and find objects never answer in a worklet. */
export const EXPOSE_GC = '--js-flags=--expose-gc';
export const NOTE_MEMORIES = `{
  const { prototype } = WebAssembly.Memory;
  const { get } = Object.getOwnPropertyDescriptor(prototype, 'buffer');
  const seen = new WeakSet(), memories = [];
  Object.defineProperty(prototype, 'buffer', { get() {
    if (!seen.has(this)) seen.add(this), memories.push(new WeakRef(this));
    return get.call(this);
  } });
  globalThis.wasmBytes = () => memories.reduce((sum, one) => sum + (one.deref()?.buffer.byteLength ?? 0), 0);
}`;

/** The other threads' scripts with `NOTE_MEMORIES` before them, by their paths on the test server. */
export function watchedScripts(): Record<string, string> {
  const names = readdirSync('dist/web').filter((name) => /(-worker|worklet)\.js$/.test(name));
  return Object.fromEntries(
    names.map((name) => [
      `/demo/${name}`,
      NOTE_MEMORIES + readFileSync(`dist/web/${name}`, 'utf8'),
    ]),
  );
}

async function measure(name: string, thread: CDPSession): Promise<ThreadMemory> {
  // The second collection waits for the first to have freed its array buffers.
  const { result } = await thread.send('Runtime.evaluate', {
    expression: 'gc(), gc(), wasmBytes()',
  });
  const heap = await thread.send('Runtime.getHeapUsage');
  const scriptMb = (heap.usedSize + heap.backingStorageSize + heap.embedderHeapUsedSize) / 1e6;
  return { name, scriptMb, wasmMb: Number(result.value) / 1e6 };
}

export class MemoryProbe {
  private readonly threads = new Map<CDPSession, string>();

  static async of(page: Page): Promise<MemoryProbe> {
    const probe = new MemoryProbe();
    const main = await page.createCDPSession();
    probe.threads.set(main, 'page');
    main.on('Target.attachedToTarget', ({ sessionId, targetInfo: { url, type } }) => {
      const thread = main.connection()?.session(sessionId);
      if (thread) probe.threads.set(thread, type === 'worker' ? basename(url, '-worker.js') : type);
    });
    const filter = [{ type: 'worker' }, { type: 'worklet' }];
    await main.send('Target.setAutoAttach', {
      autoAttach: true,
      flatten: true,
      waitForDebuggerOnStart: false,
      filter,
    });
    return probe;
  }

  async measure(): Promise<ThreadMemory[]> {
    // A worker that has been told to end takes a moment to go, and holds nothing then.
    const found = [...this.threads].map(([thread, name]) =>
      measure(name, thread).catch((error: Error) => (thread.detached ? [] : Promise.reject(error))),
    );
    return (await Promise.all(found)).flat();
  }
}
