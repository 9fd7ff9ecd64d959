// The participant's page: loads the study, takes the one tab that may run it, and shows it.
import './participant.css';
import { render } from 'preact';
import { keepFocus } from '../../app/focus.ts';
import type { PublishedStudy } from '../../formats/trial/study.ts';
import { fetchAsset } from '../../runtime/assets.ts';
import { instantiateCore } from '../../runtime/core.ts';
import { LINK_IDS } from '../procedure/session.ts';
import { type Jatos, jatosKeeper } from '../saving/jatos-keeper.ts';
import { serverKeeper } from '../saving/server-keeper.ts';
import { say, setLabels } from '../text.ts';
import { App, Elsewhere, Notice } from './app.tsx';
import { Participation } from './participation.ts';

const root = document.body.appendChild(document.createElement('div'));
/** A page that is being reloaded may hold the lock for a moment longer. */
const LOCK_PATIENCE_MS = 1500;

/** Resolves once this tab holds the lock, which it keeps until it closes or another takes it. */
function soleTab(name: string, onLost: () => void): Promise<void> {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const offer = setTimeout(
      () => render(<Elsewhere onContinue={() => request({ steal: true })} />, root),
      LOCK_PATIENCE_MS,
    );
    function request(options: LockOptions): void {
      let held = false;
      const hold = () => {
        held = true;
        clearTimeout(offer);
        resolve();
        return new Promise(() => {});
      };
      if (options.steal) waiting.abort();
      navigator.locks.request(name, options, hold).catch(() => held && onLost());
    }
    request({ signal: waiting.signal });
  });
}

async function start(): Promise<void> {
  render(<Notice text={say('loading')} />, root);
  if (!isSecureContext) throw new Error(say('insecure'));
  const { jatos } = window as { jatos?: Jatos };
  const [json, wasm] = await Promise.all([
    fetchAsset('study.json'),
    fetchAsset('core.wasm'),
    jatos && new Promise<void>((resolve) => jatos.onLoad(resolve)),
  ]);
  const published = JSON.parse(new TextDecoder().decode(json)) as PublishedStudy;
  const { study, digest } = published;
  setLabels(study.labels);
  [document.title, document.documentElement.lang] = [study.title, study.language];
  if (published.closed) return render(<Notice text={say('closed')} />, root);

  const query =
    jatos?.urlQueryParameters ?? Object.fromEntries(new URLSearchParams(location.search));
  const ids = Object.fromEntries(LINK_IDS.map((name) => [name, query[name]]));
  // Two people on one device have a run each, and so have two deployments of one study.
  const place = jatos ? `jatos ${jatos.studyResultId}` : new URL('.', location.href).pathname;
  const key = [digest, place, ids.PROLIFIC_PID ?? ids.id ?? ''].join(' ');

  const tab: { lost: boolean; participation?: Participation } = { lost: false };
  const giveWay = () => {
    tab.lost = true;
    tab.participation?.halt();
    render(<Elsewhere onContinue={() => location.reload()} />, root);
  };
  await soleTab(key, giveWay);
  const module = await WebAssembly.compile(wasm);
  const participation = await Participation.open({
    module,
    core: await instantiateCore(module),
    published,
    key,
    ids,
    keeperFor: (token, id) => (jatos ? jatosKeeper(jatos) : serverKeeper(location.href, token, id)),
  });
  if (tab.lost) return;
  tab.participation = participation;
  participation.begin();
  keepFocus();
  render(<App participation={participation} />, root);
}

start().catch((error: unknown) => {
  const cause = error instanceof Error ? error.message : '';
  render(<Notice text={say('cannotStart', { cause })} onRetry={() => location.reload()} />, root);
});
