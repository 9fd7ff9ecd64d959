// The researcher's requests. The secret arrives in the link's fragment, which no server sees, and is
// kept only for this tab.
import { signal } from '@preact/signals';
import { download } from '../../app/download.ts';
import type { Summary } from '../analysis/summary.ts';

const KEY = `earshot secret ${location.pathname}`;

export const summary = signal<Summary | undefined>(undefined);
export const excluded = signal<string[]>([]);
export const message = signal('');
export const locked = signal(false);

async function call(path: string, init?: RequestInit): Promise<Response> {
  const authorization = `Bearer ${encodeURIComponent(sessionStorage.getItem(KEY) ?? '')}`;
  const response = await fetch(`api/results/${path}`, { ...init, headers: { authorization } });
  locked.value = response.status === 401;
  if (!response.ok) throw new Error(((await response.json()) as { message: string }).message);
  return response;
}

function shown(work: Promise<string | void>): void {
  work.then(
    (outcome) => (message.value = outcome ?? ''),
    (error: Error) => (message.value = error.message),
  );
}

let latest = 0;

async function load(): Promise<void> {
  const turn = ++latest;
  const response = await call(`summary?exclude=${excluded.value.join(',')}`);
  const loaded = (await response.json()) as Summary;
  if (turn === latest) summary.value = loaded;
}

export const refresh = () => shown(load());

export function unlock(secret = location.hash.slice(1)): void {
  if (secret) sessionStorage.setItem(KEY, secret.trim());
  history.replaceState(null, '', location.pathname);
  if (sessionStorage.getItem(KEY)) refresh();
  else locked.value = true;
}

export function save(table: string): void {
  const fetched = call(`tables/${table}`).then((response) => response.blob());
  // Without the mark, Excel takes UTF-8 for a local encoding.
  shown(fetched.then((csv) => download(`${table}.csv`, new Blob(['\ufeff', csv]), 'text/csv')));
}

export function importFile(file: File): void {
  const body = new Blob([file], { type: 'application/octet-stream' });
  shown(
    call('import', { method: 'POST', body }).then(async (response) => {
      await load();
      return ((await response.json()) as { message: string }).message;
    }),
  );
}

export function deleteRun(participant: string): void {
  shown(call(`participants/${participant}`, { method: 'DELETE' }).then(load));
}
