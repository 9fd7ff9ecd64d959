// Typing, pasting or dropping an audiogram. All three go through the one importer, and nothing
// changes unless it succeeds.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { FoundAudiogram } from '../../formats/audiograms/read.ts';
import { startWorker } from '../../runtime/workers.ts';
import type { ImportWorker } from '../import-worker.ts';
import { change, chooseEditedEars, messageOf, settings, tell } from '../state.ts';
import { text } from '../text.ts';
import { AudiogramForm } from './audiogram-form.tsx';
import { Dialog } from './controls.tsx';

export const entryOpen = signal(false);
const found = signal<FoundAudiogram[]>([]);
const problem = signal('');
const reading = signal<{ terminate(): void } | undefined>(undefined);

function close(): void {
  reading.value?.terminate();
  [entryOpen.value, found.value, problem.value, reading.value] = [false, [], '', undefined];
}

function use({ listener, notes }: FoundAudiogram): void {
  change({ listener: { left: listener.left, right: listener.right } });
  chooseEditedEars();
  tell([text.entry.done, ...notes].join(' '));
  close();
  // After the dialog has given the focus back, which scrolls too.
  setTimeout(() => document.querySelector('#listener figure')?.scrollIntoView(), 100);
}

export function importAudiogram(file: Blob): void {
  reading.value?.terminate();
  const worker = startWorker<ImportWorker>('import-worker');
  [entryOpen.value, found.value, problem.value, reading.value] = [true, [], '', worker];
  Promise.race([worker.failed, worker.api.readAudiograms(file)])
    .then((all) => (all.length === 1 && all[0] ? use(all[0]) : void (found.value = all)))
    .catch((error: unknown) => (problem.value = messageOf(error)))
    .finally(() => {
      worker.terminate();
      reading.value = undefined;
    });
}

/** Typed cells outlive the dialog, so that a stray Escape loses nothing, until the listener changes. */
let draft = { of: settings.peek().listener, cells: new Map<string, string>() };

export function AudiogramEntry(): JSX.Element | null {
  if (!entryOpen.value) return null;
  const { listener } = settings.value;
  if (draft.of !== listener) draft = { of: listener, cells: new Map() };
  return (
    <Dialog title={text.entry.title} onClose={close}>
      <p class="hint">{text.entry.private}</p>
      <AudiogramForm
        own={typeof listener === 'string' ? undefined : listener}
        draft={draft.cells}
        found={found.value}
        onFile={importAudiogram}
        onChoice={use}
        onProblem={(message) => (problem.value = message)}
      />
      <p role="alert" class={problem.value ? 'pinned problem' : 'pinned'}>
        {reading.value ? text.working : problem.value}
      </p>
    </Dialog>
  );
}
