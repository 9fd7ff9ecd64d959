// The detail view: words against noise, and every measure's value for the chosen mode.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Measured } from '../../runtime/assessor.ts';
import { playback } from '../analysis.ts';
import { detailsBusy, detailsOpen, hasCurves, measured, MEASURES } from '../details.ts';
import { modeName, settings } from '../state.ts';
import { text } from '../text.ts';
import { Card, Table } from './controls.tsx';
import { SnrChart } from './snr-chart.tsx';

const words = text.measures.details;

function MeasureTables({ values }: { values: Measured }): JSX.Element {
  const shown = (name: string) => {
    const value = values[name];
    return value !== undefined ? words.value(value) : name in values ? '–' : '…';
  };
  return (
    <div class="measure-tables">
      {Object.entries(words.groups).map(([group, title]) => (
        <Table
          key={group}
          columns={[title, words.valueColumn]}
          rows={MEASURES.filter((metric) => metric.group === group).map(({ name, isDistance }) => [
            `${words.names[name] ?? name}${isDistance ? ' ↓' : ''}`,
            shown(name),
          ])}
        />
      ))}
    </div>
  );
}

function Contents(): JSX.Element {
  if (!playback.value) return <p class="hint">{words.microphone}</p>;
  const values = measured.value;
  return (
    <div class="details" aria-busy={detailsBusy.value}>
      <div>
        <h3>{words.curves}</h3>
        {hasCurves(settings.value, playback.value) ? (
          <SnrChart />
        ) : (
          <p class="hint">{words.noCurves}</p>
        )}
      </div>
      <div>
        <h3>{words.table(modeName(settings.value.mode))}</h3>
        <p class="hint">{typeof values === 'string' ? text.meter.missing[values] : words.intro}</p>
        {typeof values === 'object' && <MeasureTables values={values} />}
      </div>
    </div>
  );
}

export function Details(): JSX.Element {
  useEffect(() => () => void (detailsOpen.value = false), []);
  return (
    <Card id="details" title={words.title}>
      <details onToggle={(event) => (detailsOpen.value = event.currentTarget.open)}>
        <summary>{words.open}</summary>
        {detailsOpen.value && <Contents />}
      </details>
    </Card>
  );
}
