// What each of a page's threads holds after collecting its garbage, through Chromium's DevTools.
import { basename } from 'node:path';
import type { CDPSession, Page } from 'puppeteer-core';

export interface ThreadMemory {
  name: string;
  /** The JavaScript heap, its array buffers, and the browser's objects behind it. */
  scriptMb: number;
  wasmMb: number;
}

async function measure(name: string, thread: CDPSession): Promise<ThreadMemory> {
  const objectGroup = 'probe';
  const expression = 'WebAssembly.Memory.prototype';
  await thread.send('HeapProfiler.collectGarbage');
  const heap = await thread.send('Runtime.getHeapUsage');
  const { result: prototype } = await thread.send('Runtime.evaluate', { expression, objectGroup });
  const { objects } = await thread.send('Runtime.queryObjects', {
    prototypeObjectId: prototype.objectId ?? '',
    objectGroup,
  });
  const { result: wasm } = await thread.send('Runtime.callFunctionOn', {
    objectId: objects.objectId,
    functionDeclaration:
      'function () { return this.reduce((sum, { buffer }) => sum + buffer.byteLength, 0); }',
  });
  await thread.send('Runtime.releaseObjectGroup', { objectGroup });
  const scriptMb = (heap.usedSize + heap.backingStorageSize + heap.embedderHeapUsedSize) / 1e6;
  return { name, scriptMb, wasmMb: Number(wasm.value) / 1e6 };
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

  measure(): Promise<ThreadMemory[]> {
    const alive = [...this.threads].filter(([thread]) => !thread.detached);
    return Promise.all(alive.map(([thread, name]) => measure(name, thread)));
  }
}
