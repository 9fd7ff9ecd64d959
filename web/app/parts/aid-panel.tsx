import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Settings } from '../../formats/settings.ts';
import { deadEars } from '../../runtime/tables.ts';
import { optimising, outcomes } from '../analysis.ts';
import { cancelOptimising, optimiseForScene, progress, result } from '../optimiser.ts';
import { change, core, listener, settings } from '../state.ts';
import { text } from '../text.ts';
import { AidExtras } from './aid-extras.tsx';
import { Card, Segments, Select } from './controls.tsx';
import { Denoiser } from './denoiser.tsx';
import { GainChart } from './gain-chart.tsx';

const words = text.aid;
const named = (names: string[], titles: Record<string, string>) =>
  Object.fromEntries(names.map((name) => [name, titles[name] ?? name]));

function Optimiser(): JSX.Element {
  const [method, setMethod] = useState('dhasp');
  const busy = optimising.value;
  const done = result.value;
  return (
    <>
      <div class="fields">
        <Select
          label={words.objective}
          names={named(core.objectiveNames(), words.objectives)}
          value={method}
          disabled={busy}
          onChange={setMethod}
        />
        <button
          class="primary"
          disabled={!busy && typeof outcomes.value.typical !== 'object'}
          onClick={() => (busy ? cancelOptimising() : void optimiseForScene(method))}
        >
          {busy ? text.cancel : words.optimise}
        </button>
      </div>
      {busy && <progress value={progress.value} aria-label={words.optimising} />}
      <p role="status" class="hint">
        {done && words.optimised(done.before, done.after)}
      </p>
    </>
  );
}

/** Kept while prescriptions are tried, so that edited or imported gains are not lost to one click. */
const kept: Partial<Record<Settings['slot'], Exclude<Settings['fittingA'], string>>> = {};

function Fittings(): JSX.Element {
  const { slot, [slot]: choice } = settings.value;
  const dead = deadEars(core, listener.value);
  if (typeof choice !== 'string' && !optimising.value) kept[slot] = choice;
  const own = typeof choice === 'string' ? kept[slot] : choice;
  return (
    <>
      <div class="fields">
        <Segments
          label={words.slot}
          names={words.slots}
          value={slot}
          disabled={optimising.value}
          onChange={(next) => change({ slot: next })}
        />
        <Select
          label={words.method}
          names={named(core.prescriptionNames(), words.methods)}
          value={typeof choice === 'string' ? choice : ''}
          disabled={optimising.value}
          onChange={(method) => change({ [slot]: method || own })}
        >
          {own && <option value="">{words.origins[own.origin]}</option>}
        </Select>
      </div>
      {own === choice && <p class="hint">{words.fixed}</p>}
      {dead.length > 0 && <p class="hint">{words.deadEar(dead.map((side) => text.ear[side]))}</p>}
      <Optimiser />
    </>
  );
}

export function AidPanel(): JSX.Element {
  const { device, mode } = settings.value;
  return (
    <Card id="aids" title={words.title}>
      <div class="columns">
        <div class="stack">
          <div class="fields">
            <Select
              label={words.device}
              names={words.devices}
              value={device}
              onChange={(next) => change({ device: next })}
            />
            <button disabled={mode === 'aided'} onClick={() => change({ mode: 'aided' })}>
              {words.hear}
            </button>
          </div>
          <Denoiser />
          {device === 'aids' ? <Fittings /> : <p class="hint">{words.implantHint}</p>}
          {device === 'aids' && <AidExtras />}
        </div>
        {device === 'aids' && <GainChart />}
      </div>
    </Card>
  );
}
