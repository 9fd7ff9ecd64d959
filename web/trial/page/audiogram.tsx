// The main page's audiogram form, and then a check of what was read.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { AudiogramForm } from '../../app/parts/audiogram-form.tsx';
import { Table } from '../../app/parts/controls.tsx';
import { text } from '../../app/text.ts';
import type { FoundAudiogram } from '../../formats/audiograms/read.ts';
import type { Audiogram as Ear, Listener } from '../../formats/listener.ts';
import { say } from '../text.ts';
import { Alert, Prose, type TaskProps } from './parts.tsx';

function Thresholds({ left, right }: Listener): JSX.Element {
  const all = [...new Set([...right.frequenciesHz, ...left.frequenciesHz])].sort((a, b) => a - b);
  const at = (ear: Ear, hz: number) => ear.levelsDbHl[ear.frequenciesHz.indexOf(hz)] ?? '';
  return (
    <Table
      columns={[text.entry.hz, say('rightEar'), say('leftEar')]}
      rows={all.map((hz) => [hz, at(right, hz), at(left, hz)])}
    />
  );
}

export function Audiogram({ task, answer, headphones }: TaskProps<'audiogram'>): JSX.Element {
  const [draft] = useState(() => new Map<string, string>());
  const [found, setFound] = useState<FoundAudiogram[]>([]);
  const [message, setMessage] = useState('');
  const read = (file: Blob) => {
    setMessage(text.working);
    headphones.worker.readAudiograms(file).then(
      (all) => {
        setFound(all);
        setMessage('');
      },
      (error: Error) => setMessage(error.message),
    );
  };

  // A dropped file would otherwise take the browser away from the study.
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
      const [file] = event.dataTransfer?.files ?? [];
      if (file && event.type === 'drop') read(file);
    };
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);

  const [only] = found.length === 1 ? found : [];
  if (only) {
    const { left, right } = only.listener;
    return (
      <>
        <h3 tabIndex={-1} ref={(heading) => heading?.focus()}>
          {say('checkThresholds')}
        </h3>
        <Thresholds left={left} right={right} />
        <Prose text={only.notes} />
        <div class="row">
          <button class="primary" onClick={() => answer({ left, right })}>
            {say('thresholdsRight')}
          </button>
          <button onClick={() => setFound([])}>{say('thresholdsWrong')}</button>
        </div>
      </>
    );
  }
  return (
    <>
      <AudiogramForm
        draft={draft}
        found={found}
        onFile={read}
        onChoice={(chosen) => setFound([chosen])}
        onProblem={setMessage}
      />
      <div class="pinned">
        <Alert text={message} />
      </div>
      {task.optional && <button onClick={() => answer(null)}>{say('noAudiogram')}</button>}
    </>
  );
}
