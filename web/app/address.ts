// The address bar: the view is in the query, and the settings are in the fragment.
import { effect, signal } from '@preact/signals';
import { fromFragment, toFragment } from '../formats/link.ts';
import { DEFAULT_SETTINGS } from '../formats/settings.ts';
import { Latest } from '../runtime/latest.ts';
import { chooseEditedEars, core, settings, showError, view, VIEWS } from './state.ts';
import { text } from './text.ts';

/** Safari refuses more than 100 changes of address in 10 s. */
const QUIET_MS = 250;

/** The tour borrows the settings, and they are not the user's to keep. */
export const borrowed = signal(false);

export function addressOf(which: (typeof VIEWS)[number], fragment: string): string {
  const url = new URL(location.href);
  url.search = which === 'full' ? '' : `view=${which}`;
  url.hash = fragment;
  return url.href;
}

export function showView(which: (typeof VIEWS)[number]): void {
  history.pushState(null, '', addressOf(which, location.hash));
  view.value = which;
  scrollTo(0, 0);
}

function readView(): void {
  view.value =
    VIEWS.find((name) => name === new URLSearchParams(location.search).get('view')) ?? 'full';
}

const readings = new Latest(showError);

async function readSettings(stale: () => boolean): Promise<void> {
  const link = await fromFragment(location.hash, {
    presets: core.presetNames(),
    prescriptions: core.prescriptionNames(),
  });
  if (stale()) return;
  if (location.hash || settings.value !== DEFAULT_SETTINGS) settings.value = link.settings;
  borrowed.value = false;
  chooseEditedEars();
  if (link.refused)
    showError(link.refused === 'newer' ? text.share.linkNewer : text.share.linkUnreadable);
  else if (link.dropped.length > 0)
    showError(
      text.share.linkDropped([...new Set(link.dropped.map((key) => text.settingNames[key]))]),
    );
}

export async function followAddress(): Promise<void> {
  readView();
  await readings.run(readSettings);
  let movedThroughViews = false;
  addEventListener('popstate', () => {
    const before = view.value;
    readView();
    movedThroughViews = view.value !== before;
  });
  // Going back from another view brings an older fragment, which must not undo later changes.
  addEventListener('hashchange', () => movedThroughViews || void readings.run(readSettings));
  effect(() => {
    const [now, which] = [settings.value, view.value];
    if (borrowed.value || (now === DEFAULT_SETTINGS && !location.hash)) return;
    let toReplace: string | undefined = location.hash;
    const write = (fragment: string) => {
      // A pasted link is in the address bar for a while before `hashchange` tells of it.
      if (location.hash === toReplace) history.replaceState(null, '', addressOf(which, fragment));
    };
    const timer = setTimeout(() => void toFragment(now).then(write), QUIET_MS);
    return () => {
      clearTimeout(timer);
      toReplace = undefined;
    };
  });
}
