// Simulated listeners take a study through the real server, with the page's own procedure and courier.
import type { Core } from '../../runtime/core.ts';
import { InputError } from '../../formats/input-error.ts';
import { Draws, seedOf } from '../../trial/procedure/random.ts';
import { Run } from '../../trial/procedure/run.ts';
import { sessionRows } from '../../trial/procedure/session.ts';
import { Courier, type Delivery } from '../../trial/saving/courier.ts';
import { newToken, participantOf } from '../../trial/saving/identity.ts';
import { serverKeeper } from '../../trial/saving/server-keeper.ts';
import { decksOf } from './files.ts';
import { Predictions } from './predictions.ts';
import { trialServer } from './server.ts';
import { SimulatedListener } from './simulated-listener.ts';
import type { Store } from './store.ts';
import type { LoadedStudy } from './study-file.ts';

async function takePart(core: Core, loaded: LoadedStudy, url: string, predictions: Predictions) {
  const { study, digest } = loaded.published;
  const token = newToken();
  const participant = await participantOf(token);
  const run = new Run(core, study);
  let delivery: Delivery = { waiting: 0 };
  const courier: Courier = new Courier(
    serverKeeper(url, token, participant),
    { study: digest, participant, simulated: true },
    // A person's page would try again, but a pilot should say what went wrong.
    (now) => void ((delivery = now).failure && courier.stop()),
  );
  const send = async () => {
    await courier.send(run.records.slice(courier.result().records.length));
    if (!delivery.failure && delivery.receipt) return delivery.receipt;
    throw new InputError(`The pilot could not save: ${(delivery.failure as Error).message}`);
  };

  run.answer(true);
  run.event(sessionRows({ user_agent: 'simulated' }));
  const { order = 0 } = await send();
  run.answer({ order, balanced: true });
  const draws = new Draws(seedOf('listener', study.seed, order));
  const listener = new SimulatedListener(core, study, run, predictions, draws);
  while (run.task) run.answer(await listener.answer(run.task));
  if (!(await send()).completion) throw new Error('The server did not confirm the end of a run.');
}

export async function pilot(
  core: Core,
  loaded: LoadedStudy,
  store: Store,
  count: number,
  onProgress: (done: number) => void,
): Promise<void> {
  if (store.simulated() === false) {
    throw new InputError(
      `${store.folder} holds real participants. Give the pilot a folder of its own.`,
    );
  }
  const predictions = new Predictions(core, decksOf(core, loaded.folder, core.fitRateHz));
  const app = await trialServer({ loaded, store, simulated: true });
  try {
    const url = await app.listen({ host: '127.0.0.1', port: 0 });
    for (let done = 1; done <= count; done++) {
      await takePart(core, loaded, url, predictions);
      onProgress(done);
    }
  } finally {
    await app.close();
  }
}
