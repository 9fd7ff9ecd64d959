// The researcher's tables and charts.
import type { ComponentChildren, JSX } from 'preact';
import { Chart, Key, Scale } from '../../app/parts/chart.tsx';
import { Table } from '../../app/parts/controls.tsx';
import { CURVE_HZ } from '../../formats/trial/result.ts';
import { groupsOf } from '../analysis/statistics.ts';
import type { Summary } from '../analysis/summary.ts';
import {
  FIGURE_COLUMNS,
  figuresOf,
  intervalOf,
  labelOf,
  tenths,
  titleOf,
} from '../analysis/wording.ts';
import { words } from './text.ts';

/** A table that scrolls by itself on a narrow screen. */
export function Wide(props: { label: string; columns: string[]; rows: ComponentChildren[][] }) {
  return (
    <div class="wide" role="group" aria-label={props.label} tabIndex={0}>
      <Table columns={props.columns} rows={props.rows} />
    </div>
  );
}

export function Estimates({ cells }: { cells: Summary['retest'] }): JSX.Element {
  return (
    <div class="columns figures">
      {groupsOf(cells, titleOf).map((group) => {
        const title = titleOf(group[0]);
        const within = group[0].withinDeviation !== undefined;
        return (
          <div key={title} class="stack">
            <h3>{title}</h3>
            <Wide
              label={title}
              columns={[words.condition, ...FIGURE_COLUMNS, ...(within ? [words.within] : [])]}
              rows={group.map((cell) => [
                labelOf(cell),
                ...figuresOf(cell),
                ...(within ? [tenths(cell.withinDeviation)] : []),
              ])}
            />
          </div>
        );
      })}
    </div>
  );
}

function GainsOfStep({ cells, title }: { cells: Summary['gains']; title: string }): JSX.Element {
  const curve = (name: string) => cells.filter((cell) => cell.curve === name);
  const [chosen, prescribed, difference] = [
    curve('chosen'),
    curve('prescribed'),
    curve('difference'),
  ];
  const means = (of: Summary['gains']) => of.map(({ mean }) => mean);
  const edge = (side: 0 | 1) => chosen.map(({ interval, mean }) => interval?.[side] ?? mean);
  const all = [0, ...means(chosen), ...means(prescribed)];
  const tens = (db: number) => 10 * Math.ceil(db / 10);
  const scale = new Scale(tens(Math.max(...all) + 4), -tens(4 - Math.min(...all)), 250);
  const line = (db: number[]) => scale.points(CURVE_HZ, db);
  return (
    <div class="stack">
      <h3>{title}</h3>
      <div class="columns">
        <figure>
          <Chart scale={scale} label={title} axis={words.gainAxis} stepDb={10}>
            <polygon
              class="band"
              points={`${line(edge(0))} ${scale.points(CURVE_HZ.toReversed(), edge(1).reverse())}`}
            />
            {prescribed.length > 0 && (
              <polyline class="line prescribed" points={line(means(prescribed))} />
            )}
            <polyline class="line chosen" points={line(means(chosen))} />
          </Chart>
          <ul class="legend">
            {(['chosen', 'prescribed'] as const).map((name) => (
              <Key key={name} label={words[name]}>
                <path class={`line ${name}`} d="M2 9h20" />
              </Key>
            ))}
          </ul>
        </figure>
        <Wide
          label={title}
          columns={words.gainColumns}
          rows={CURVE_HZ.map((hz, i) => [
            hz,
            ...[chosen, prescribed, difference].map((of) => tenths(of[i]?.mean)),
            difference[i] && intervalOf(difference[i]),
          ])}
        />
      </div>
    </div>
  );
}

export function Gains({ cells }: { cells: Summary['gains'] }): JSX.Element {
  return (
    <>
      {groupsOf(cells, ({ step, group }) => [step, group]).map((own) => {
        const title = words.gainsOf(own[0].step, own[0].group);
        return <GainsOfStep key={title} cells={own} title={title} />;
      })}
    </>
  );
}
