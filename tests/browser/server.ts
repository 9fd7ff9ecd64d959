// The built page under a sub-path, as a static host would serve it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import sirv from 'sirv';
import { policyOf } from '../../web/node/content-policy.ts';
import { RECORDER_PATH, RECORDER_WORKLET } from './recorder.ts';

const REPORT_PATH = '/violation';

/** What `earshot serve` sends. Browsers then report each violation, a worker's too, to `violations`. */
export const reportingPolicy = () => ({
  'content-security-policy': `${policyOf('dist/web/index.html')}; report-uri ${REPORT_PATH}`,
});

/** `extra` has more files, or replaces the page's, by their whole paths. */
export async function servePage(
  headers: Record<string, string> = {},
  extra: Record<string, string> = {},
) {
  const files = sirv('dist/web', { brotli: true, etag: true, dev: true });
  const sent = { bytes: 0 };
  const violations: string[] = [];
  const server = createServer((request, response) => {
    const before = request.socket.bytesWritten;
    response.on('finish', () => (sent.bytes += request.socket.bytesWritten - before));
    const path = request.url ?? '';
    if (path === REPORT_PATH)
      return void text(request).then((report) => violations.push(report) && response.end());
    const own = path === RECORDER_PATH ? RECORDER_WORKLET : extra[path];
    if (own)
      return void response
        .setHeader('content-type', path.endsWith('.js') ? 'text/javascript' : 'text/html')
        .end(own);
    if (!path.startsWith('/demo/')) return void response.writeHead(404).end();
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    request.url = path.slice('/demo'.length);
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/demo/`;
  return { url, sent, violations, close };
}
