// `earshot serve --study`: the trial server, ready to listen.
import type { Server } from 'node:http';
import type { Core } from '../../runtime/core.ts';
import { note } from '../output.ts';
import { secretIn } from './secret.ts';
import { trialServer } from './server.ts';
import { Store } from './store.ts';
import { loadStudy } from './study-file.ts';

export async function studyServer(
  core: Core,
  path: string,
  folder: string,
): Promise<{ server: Server; announce: (url: string) => void }> {
  const loaded = await loadStudy(core, path);
  const store = new Store(folder, loaded);
  const { secret, path: secretPath, isNew } = secretIn(folder);
  const { server } = await trialServer({ loaded, store, secret });
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      server.close().closeAllConnections();
      try {
        store.close();
      } finally {
        process.exit();
      }
    });
  }
  const announce = (url: string) => {
    console.log(`The study is at ${url}`);
    // Only once, so that it does not pile up in a service's log.
    if (isNew) console.log(`The results are at ${url}results.html#${secret} (keep this private)`);
    else console.log(`The results are at ${url}results.html, with the secret in ${secretPath}`);
    if (store.simulated()) note(`${folder} holds a pilot, so the study takes no participants.`);
  };
  return { server, announce };
}
