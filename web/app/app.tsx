import { render, type JSX } from 'preact';
import { followAddress } from './address.ts';
import { keepPredicting } from './analysis.ts';
import { keepFocus } from './focus.ts';
import { prepareForOffline } from './offline.ts';
import { notice, view } from './state.ts';
import { text } from './text.ts';
import { Benchmark } from './views/benchmark.tsx';
import { Credits } from './views/credits.tsx';
import { Embed } from './views/embed.tsx';
import { Full } from './views/full.tsx';
import { Projector } from './views/projector.tsx';
import { Summary } from './views/summary.tsx';

const PAGES = {
  full: Full,
  embed: Embed,
  projector: Projector,
  summary: Summary,
  credits: Credits,
  benchmark: Benchmark,
};

function Notice(): JSX.Element {
  const shown = notice.value;
  return (
    <div role="alert" class="notices">
      {shown && (
        <div class={shown.isError ? 'notice error' : 'notice'}>
          <p>{shown.message}</p>
          <button onClick={() => (notice.value = undefined)}>{text.dismiss}</button>
        </div>
      )}
    </div>
  );
}

function App(): JSX.Element {
  const Page = PAGES[view.value];
  return (
    <div class={`view-${view.value}`}>
      <Page />
      <Notice />
    </div>
  );
}

await followAddress();
keepPredicting();
keepFocus();
render(<App />, document.body);
// Private windows and some frames have no service workers; the page then just needs its connection.
prepareForOffline().catch(() => undefined);
