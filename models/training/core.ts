// What training takes from the core, so that it is not written a second time in Python. The
// question is the argument, its details are JSON on standard input, and core.py reads the answer.
import { json } from 'node:stream/consumers';
import type { Place, Room } from '#core';
import { loadCore } from '../../web/node/assets.ts';
import { listenerFrom } from '../../web/node/options.ts';
import { prescribe } from '../../web/runtime/tables.ts';

const core = await loadCore();
const details = await json(process.stdin);

if (process.argv[2] === 'rooms') {
  for (const request of details as (Room & Place & { rateHz: number; taps: number })[]) {
    const click = new Float32Array(request.taps).fill(1, 0, 1);
    for (const ear of core.placeLoop(click, request, [request], request.rateHz))
      process.stdout.write(new Uint8Array(ear.buffer));
  }
} else {
  const { listener: name, hz } = details as { listener: string; hz: number[] };
  const listener = await listenerFrom(core, { listener: name });
  const { frequenciesHz, gainsDb } = prescribe(core, 'nal-r', listener).left;
  console.log(JSON.stringify({ ...core.lossConstants(listener.left, hz), frequenciesHz, gainsDb }));
}
