// A stand-in for JATOS, written from its jatos.js reference and its archive format. It has only the
// documented calls, so a page that used any other would fail here.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { text } from 'node:stream/consumers';
import { type FileEntry, Uint8ArrayWriter } from '@zip.js/zip.js';

interface Jas {
  version: string;
  data: Record<'uuid' | 'title' | 'dirName' | 'jsonData', string> & {
    componentList: { uuid: string; title: string; htmlFilePath: string; reloadable: boolean }[];
    batchList: { uuid: string; title: string }[];
  };
}

const BASE = '/publix/run/component/';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
};

const script = (input: string, session: object) => `{
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const post = (call, body) => fetch('call/' + call + '?' + query.PROLIFIC_PID, { method: 'POST', body })
    .then((response) => response.ok || Promise.reject('failed'));
  window.jatos = {
    onLoad: (callback) => setTimeout(() => {
      Object.assign(jatos, { urlQueryParameters: query, studyResultId: query.PROLIFIC_PID, studyJsonInput: ${input} });
      callback();
    }),
    batchSession: {
      get: (name) => (${JSON.stringify(session)})[name],
      set: (name, value) => post('set', JSON.stringify({ [name]: value })),
    },
    appendResultData: (data) => post('append', data),
    abortStudyAjax: () => post('abort'),
    endStudyAndRedirect: (url) => (window.redirectedTo = url),
  };
}`;

export async function serveJatos(jas: string, assets: FileEntry[]) {
  const { version, data } = JSON.parse(jas) as Jas;
  const [component] = data.componentList;
  assert.ok(version === '3' && component?.reloadable && data.batchList.length === 1);
  for (const { uuid, title } of [data, component, ...data.batchList])
    assert.ok(title && /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(uuid));
  const files = new Map<string, Uint8Array>();
  for (const entry of assets) {
    assert.ok(entry.filename.startsWith(`${data.dirName}/`));
    files.set(
      entry.filename.slice(data.dirName.length + 1),
      await entry.getData(new Uint8ArrayWriter()),
    );
  }

  const state = { down: false, session: {}, results: new Map<string, string>() };
  const calls: Record<string, (who: string, body: string) => unknown> = {
    'call/set': (_, body) => Object.assign(state.session, JSON.parse(body) as object),
    'call/append': (who, body) => state.results.set(who, (state.results.get(who) ?? '') + body),
    'call/abort': (who) => state.results.delete(who),
  };
  const server = createServer((request, response) => {
    const [path = '', who = ''] = (request.url ?? '').slice(BASE.length).split('?');
    const name = path === 'start' ? component.htmlFilePath : path;
    void text(request).then((body) => {
      if (calls[name] && !state.down) return void (calls[name](who, body), response.end());
      const file = name === 'jatos.js' ? script(data.jsonData, state.session) : files.get(name);
      const type = TYPES[extname(name)] ?? 'application/octet-stream';
      response.writeHead(file ? 200 : 404, { 'content-type': type }).end(file);
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}start`;
  return { url, state, close: () => server.close().closeAllConnections() };
}
