// A minute Whisper with random weights (models/recogniser/toy.py), and a hub on loopback that has it.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';

export const TOY = 'tests/fixtures/recogniser';

/** In place of the page's graphs and description, or of the hub's files. */
export const toyFile = (path: string) => readFile(join(TOY, basename(path)));

type Answer = (response: ServerResponse, content: Buffer) => void;

/** Ways for a hub to answer for the weights. */
export const ANSWERS = {
  whole: (response, content) => response.end(content),
  missing: (response) => response.writeHead(404).end(),
  changed: (response, content) => response.end(content.fill(7, 9000, 9001)),
  short: (response, content) => response.end(content.subarray(1)),
  long: (response, content) => response.write(Buffer.concat([content, content])),
  cut: (response, content) => response.write(content.subarray(0, 999), () => response.destroy()),
} satisfies Record<string, Answer>;

export async function toyHub() {
  const server = createServer((request, response) => {
    const path = request.url ?? '';
    hub.asked.push(path);
    const answer = path.endsWith('.safetensors') ? hub.answer : ANSWERS.whole;
    void toyFile(path).then((content) => answer(response, content));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hub = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    asked: [] as string[],
    answer: ANSWERS.whole as Answer,
    close: () => server.close().closeAllConnections(),
  };
  return hub;
}
