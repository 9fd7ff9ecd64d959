// The choice of denoiser, its strength, and where its network runs.
import { computed, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { type OwnModel, RANGES } from '../../formats/settings.ts';
import { denoisingOf, standIn } from '../../runtime/denoising/methods.ts';
import { showView } from '../address.ts';
import { analyst, ready } from '../analysis.ts';
import { backend, chooseScene, play, playing, status } from '../session.ts';
import { change, messageOf, notice, settings, showError, source } from '../state.ts';
import { text } from '../text.ts';
import { FileButton, Select, Slider } from './controls.tsx';

const words = text.denoising;

/** Kept while other denoisers are tried. */
export const loadedModel = signal<OwnModel | undefined>(undefined);
let lastChosen: File | undefined;

async function openModel(file: File): Promise<void> {
  lastChosen = file;
  notice.value = undefined;
  const { MOST_MODEL_MB } = await import('../../runtime/denoising/contract.ts');
  if (file.size > MOST_MODEL_MB * 1e6)
    return showError(words.modelTooLarge(file.name, MOST_MODEL_MB));
  // A copy, since the file can no longer be read once it has been exported anew.
  const url = URL.createObjectURL(new Blob([await file.arrayBuffer()]));
  try {
    await ready();
    const { kind, channels } = await analyst.checkModel(url);
    if (file !== lastChosen) return URL.revokeObjectURL(url);
    const replaced = loadedModel.value;
    change({ ownModel: (loadedModel.value = { name: file.name, url, kind, channels }) });
    if (replaced) URL.revokeObjectURL(replaced.url);
  } catch (error) {
    URL.revokeObjectURL(url);
    showError(words.modelRefused(file.name, messageOf(error)));
  }
}

const backendText = computed(() => {
  const report = backend.value;
  if (report === 'loading') return words.backendLoading;
  if (!report) return playing.value ? words.backendNone : words.backendIdle;
  const late = playing.value && (status.value?.networkShare ?? 1) < 0.5;
  return [
    words.backendIn(words.backends[report.backend]),
    report.reason && words.notWebGpu[report.reason],
    late && words.backendLate,
  ]
    .filter(Boolean)
    .join(' ');
});

const attenuationText = computed(() =>
  playing.value && settings.value.mode === 'aided' && status.value
    ? words.attenuation(status.value.attenuationDb)
    : '',
);

function hearAlarm(): void {
  chooseScene('alarm');
  change({ mode: 'aided' });
  if (!playing.value) play();
}

function Strength(): JSX.Element {
  return (
    <>
      <div class="fields">
        <Slider
          label={words.strength}
          range={RANGES.strengthDb}
          format={text.unit.db}
          value={settings.value.strengthDb}
          onChange={(strengthDb) => change({ strengthDb })}
        />
        <button onClick={hearAlarm}>{words.hearAlarm}</button>
      </div>
      <p class="hint">
        {words.warning} <strong>{attenuationText}</strong>
      </p>
    </>
  );
}

function Backend(): JSX.Element {
  return (
    <>
      <div class="fields">
        <Select
          label={words.backend}
          names={words.backends}
          value={settings.value.backend}
          onChange={(next) => change({ backend: next })}
        />
        <button onClick={() => showView('benchmark')}>{words.benchmark.open}</button>
      </div>
      <p role="status" class="hint">
        {backendText}
      </p>
    </>
  );
}

export function Denoiser(): JSX.Element {
  const { denoiser, ownModel } = settings.value;
  const { method, model } = denoisingOf(settings.value, source.value);
  const other = standIn(settings.value, source.value);
  const why = ownModel?.channels === 1 ? words.noTimeToWait : words.oneMicrophone;
  return (
    <>
      <div class="fields">
        <Select
          label={words.denoiser}
          names={
            {
              ...words.denoisers,
              ...(loadedModel.value && { own: loadedModel.value.name }),
            } as Record<typeof denoiser | 'own', string>
          }
          value={ownModel ? 'own' : denoiser}
          onChange={(next) =>
            change(
              next === 'own'
                ? { ownModel: loadedModel.value }
                : { denoiser: next, ownModel: undefined },
            )
          }
        />
        <FileButton
          label={words.ownModel}
          accept=".onnx"
          onFile={(file) => void openModel(file).catch(showError)}
        />
      </div>
      <p role="status" class="hint">
        {other && why(words.denoisers[other])}
      </p>
      {method !== 'none' && <Strength />}
      {model && <Backend />}
    </>
  );
}
