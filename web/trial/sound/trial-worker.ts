// Everything slow on the participant's page. It starts with the page and stays, with the importers
// inside it, so that a lost connection stops nothing.
import { expose, transfer } from 'comlink';
import { readAudiograms } from '../../formats/audiograms/read.ts';
import type { Listener } from '../../formats/listener.ts';
import { instantiateCore } from '../../runtime/core.ts';
import { copyOfDeck, type Decode } from '../../runtime/stage.ts';
import { Decks } from './decks.ts';
import type { Material, Scene } from './material.ts';

let live: Decks;
let fitting: Decks;

const api = {
  async setUp(module: WebAssembly.Module, rateHz: number, decode: Decode): Promise<void> {
    const core = await instantiateCore(module);
    [live, fitting] = [new Decks(core, rateHz, decode), new Decks(core, core.fitRateHz, decode)];
  },
  deck: async (material: Material) => transfer(...copyOfDeck(await live.of(material))),
  optimise: (method: string, listener: Listener, scene: Scene) =>
    fitting.optimised(method, listener, scene),
  readAudiograms,
};

export type TrialWorker = typeof api;
expose(api);
