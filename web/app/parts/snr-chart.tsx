// Predicted words against the signal-to-noise ratio, for the three modes.
import type { JSX } from 'preact';
import { MODES } from '../../formats/settings.ts';
import { CURVE_SNRS_DB, curves } from '../details.ts';
import { modeName, settings } from '../state.ts';
import { text } from '../text.ts';
import { Key } from './chart.tsx';

const [WIDTH, HEIGHT] = [420, 290];
const [LEFT, RIGHT, TOP, BOTTOM] = [46, WIDTH - 16, 20, HEIGHT - 42];
const [LOWEST_DB, HIGHEST_DB] = [Math.min(...CURVE_SNRS_DB), Math.max(...CURVE_SNRS_DB)];

const x = (db: number) => LEFT + ((RIGHT - LEFT) * (db - LOWEST_DB)) / (HIGHEST_DB - LOWEST_DB);
const y = (percent: number) => BOTTOM - ((BOTTOM - TOP) * percent) / 100;

export function SnrChart(): JSX.Element {
  const words = text.measures.details;
  const { snrDb } = settings.value;
  const lines = MODES.map((mode) => ({
    mode,
    points: (curves.value[mode] ?? []).map((percent, i) => ({
      db: CURVE_SNRS_DB[i] ?? 0,
      percent,
    })),
  }));
  return (
    <>
      <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="group" aria-label={words.curves}>
        <g class="grid" aria-hidden="true">
          {CURVE_SNRS_DB.map((db) => (
            <g key={db}>
              <path d={`M${x(db)} ${TOP}V${BOTTOM}`} />
              <text x={x(db)} y={BOTTOM + 17}>
                {text.unit.plain(db)}
              </text>
            </g>
          ))}
          {[0, 25, 50, 75, 100].map((percent) => (
            <g key={percent}>
              <path d={`M${LEFT} ${y(percent)}H${RIGHT}`} />
              <text class="end" x={LEFT - 6} y={y(percent) + 4}>
                {text.unit.plain(percent)}
              </text>
            </g>
          ))}
          <text x={(LEFT + RIGHT) / 2} y={HEIGHT - 5}>
            {words.snr}
          </text>
          <text transform={`translate(12 ${(TOP + BOTTOM) / 2}) rotate(-90)`}>{words.words}</text>
        </g>
        {snrDb >= LOWEST_DB && snrDb <= HIGHEST_DB && (
          <g aria-hidden="true">
            <path class="now" d={`M${x(snrDb)} ${TOP}V${BOTTOM}`} />
            <text x={x(snrDb)} y={TOP - 6}>
              {words.now}
            </text>
          </g>
        )}
        {lines.map(({ mode, points }) => (
          <polyline
            key={mode}
            class={`line curve-${mode}`}
            role="img"
            aria-label={`${modeName(mode)}: ${points.map(({ db, percent }) => words.point(db, percent)).join(', ')}`}
            points={points.map(({ db, percent }) => `${x(db)},${y(percent)}`).join(' ')}
          />
        ))}
      </svg>
      <ul class="legend">
        {MODES.map((mode) => (
          <Key key={mode} label={modeName(mode)}>
            <path class={`line curve-${mode}`} d="M1 9h22" />
          </Key>
        ))}
      </ul>
    </>
  );
}
