import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { showView } from '../address.ts';
import { AidPanel } from '../parts/aid-panel.tsx';
import { AudiogramEntry, importAudiogram } from '../parts/audiogram-entry.tsx';
import { Details } from '../parts/details.tsx';
import { Exercise } from '../parts/exercise.tsx';
import { Header, Limits } from '../parts/frame.tsx';
import { Helps } from '../parts/helps.tsx';
import { ListenBar, Listening } from '../parts/listen-bar.tsx';
import { ListenerPanel } from '../parts/listener-panel.tsx';
import { Machine } from '../parts/machine.tsx';
import { Meter } from '../parts/meter.tsx';
import { QualityMeter } from '../parts/quality-meter.tsx';
import { openSoundFile, ScenePanel } from '../parts/scene-panel.tsx';
import { Share } from '../parts/share.tsx';
import { Spectrograms } from '../parts/spectrograms.tsx';
import { startTour, Tour } from '../parts/tour.tsx';
import { text } from '../text.ts';

/** A sound or an audiogram can be dropped anywhere; the browser would otherwise leave the page for it. */
function acceptDrops(): () => void {
  const listening = new AbortController();
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const file = event.dataTransfer.files[0];
    if (event.type !== 'drop' || !file) return;
    if (/^(audio|video)\//.test(file.type)) void openSoundFile(file);
    else importAudiogram(file);
  };
  for (const type of ['dragover', 'drop'] as const) addEventListener(type, onDrag, listening);
  return () => listening.abort();
}

export function Full(): JSX.Element {
  const [sharing, setSharing] = useState(false);
  useEffect(acceptDrops, []);
  return (
    <>
      <Header>
        <button id="tour-button" onClick={startTour}>
          {text.nav.tour}
        </button>
        <button onClick={() => showView('projector')}>{text.nav.projector}</button>
        <button onClick={() => showView('summary')}>{text.nav.summary}</button>
        <button onClick={() => setSharing(true)}>{text.nav.share}</button>
      </Header>
      <main>
        <ListenBar />
        <div class="card" id="now">
          <Meter />
          <QualityMeter />
          <Listening />
        </div>
        <div class="columns">
          <ListenerPanel />
          <ScenePanel />
        </div>
        <div class="columns three">
          <Helps />
          <Spectrograms />
          <Exercise />
        </div>
        <AidPanel />
        <Machine />
        <Details />
        <Tour />
      </main>
      <footer>
        <Limits />
        <button onClick={() => showView('credits')}>{text.nav.credits}</button>
      </footer>
      <AudiogramEntry />
      {sharing && <Share onClose={() => setSharing(false)} />}
    </>
  );
}
