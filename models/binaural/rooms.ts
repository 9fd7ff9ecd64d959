// Gives the training scenes their responses, from the core's renderer. It reads a JSON list of
// requests on standard input, and writes each one's two ears as raw floats.
import { json } from 'node:stream/consumers';
import type { Place, Room } from '#core';
import { loadCore } from '../../web/node/assets.ts';

const core = await loadCore();
const requests = (await json(process.stdin)) as (Room & Place & { rateHz: number; taps: number })[];
for (const request of requests) {
  const click = new Float32Array(request.taps).fill(1, 0, 1);
  for (const ear of core.placeLoop(click, request, [request], request.rateHz))
    process.stdout.write(new Uint8Array(ear.buffer));
}
