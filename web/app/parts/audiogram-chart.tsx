// A clinical audiogram, with speech sounds and the live sound drawn against the thresholds.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { type Audiogram, LEAST_DB_HL, type Listener, MOST_DB_HL } from '../../formats/listener.ts';
import { THIRD_OCTAVES_HZ } from '../../runtime/monitor-layout.ts';
import { playing, spectrum } from '../session.ts';
import { change, core, editedEars, listener, settings, sidesOf } from '../state.ts';
import { text } from '../text.ts';
import { Chart, Handle, Key, Mark, Scale } from './chart.tsx';
import { drawing } from './spectrograms.tsx';

const CLINICAL_HZ = [250, 500, 1000, 2000, 3000, 4000, 6000, 8000];
const scale = new Scale(LEAST_DB_HL, MOST_DB_HL, 350);

/** The pitch and hearing level that counselling charts give each sound, for speech at 65 dB SPL. */
const SPEECH_SOUNDS: [string, number, number][] = [
  ['v', 220, 22],
  ['m', 300, 30],
  ['ee', 340, 43],
  ['oo', 420, 50],
  ['n', 410, 27],
  ['o', 620, 45],
  ['ah', 800, 53],
  ['r', 760, 30],
  ['p', 1300, 26],
  ['g', 1650, 33],
  ['ch', 2350, 37],
  ['sh', 2600, 26],
  ['k', 3450, 32],
  ['f', 4700, 20],
  ['t', 4600, 35],
  ['s', 6500, 31],
  ['th', 7000, 19],
];

const levelAt = (ear: Audiogram, hz: number) => core.curveAt(ear.frequenciesHz, ear.levelsDbHl, hz);
const tenths = (db: number) => Math.round(10 * db) / 10;

/** A preset is edited at the usual frequencies, and a measured audiogram at its own. */
function editableHz(ear: Audiogram): number[] {
  return typeof settings.value.listener === 'string' ? CLINICAL_HZ : ear.frequenciesHz;
}

function withLevel(ear: Audiogram, at?: { hz: number; db: number }): Audiogram {
  const frequenciesHz = [...new Set([...editableHz(ear), ...(at ? [at.hz] : [])])].sort(
    (a, b) => a - b,
  );
  const levelsDbHl = frequenciesHz.map((hz) => (hz === at?.hz ? at.db : tenths(levelAt(ear, hz))));
  const { airBoneGapsDb: gaps } = ear;
  const noResponseHz = ear.noResponseHz?.filter((hz) => hz !== at?.hz);
  return {
    frequenciesHz,
    levelsDbHl,
    ...(gaps && {
      airBoneGapsDb: frequenciesHz.map((hz, i) =>
        tenths(
          Math.min(core.curveAt(ear.frequenciesHz, gaps, hz), Math.max(0, levelsDbHl[i] ?? 0)),
        ),
      ),
    }),
    ...(noResponseHz?.length && { noResponseHz }),
  };
}

/** These began as a preset, and must not take the place of an audiogram that was entered. */
export const draggedPresets = new WeakSet<Listener>();

function setThreshold(hz: number, db: number): void {
  const edited = (side: 'left' | 'right') =>
    withLevel(
      listener.value[side],
      sidesOf(editedEars.value).includes(side) ? { hz, db } : undefined,
    );
  const [before, after] = [
    settings.value.listener,
    { left: edited('left'), right: edited('right') },
  ];
  if (typeof before === 'string' || draggedPresets.has(before)) draggedPresets.add(after);
  change({ listener: after });
}

function Ear({ side }: { side: 'right' | 'left' }): JSX.Element {
  const ear = listener.value[side];
  const shownHz = editableHz(ear).filter(Scale.shows);
  const lineHz = [...new Set([...ear.frequenciesHz, ...shownHz])].sort((a, b) => a - b);
  const across = [180, ...lineHz.filter(Scale.shows), 10000];
  const top = scale.y(LEAST_DB_HL);
  const outward = side === 'right' ? -1 : 1;
  return (
    <g aria-hidden="true">
      <polygon
        class="unheard"
        points={`${Scale.left},${top} ${scale.points(
          across,
          across.map((hz) => levelAt(ear, hz)),
        )} ${Scale.right},${top}`}
      />
      <polyline
        class={`line ${side}`}
        points={scale.points(
          lineHz,
          lineHz.map((hz) => levelAt(ear, hz)),
        )}
      />
      {shownHz.map((hz) => {
        const [x, db] = [scale.x(hz), levelAt(ear, hz)];
        const gap = ear.airBoneGapsDb ? core.curveAt(ear.frequenciesHz, ear.airBoneGapsDb, hz) : 0;
        return (
          <g key={hz}>
            <Mark side={side} x={x} y={scale.y(db)} />
            {gap > 0 && (
              <path
                class={`mark ${side}`}
                d={`M${x + 4 * outward} ${scale.y(db - gap) - 5}l${7 * outward} 5l${-7 * outward} 5`}
              />
            )}
            {ear.noResponseHz?.includes(hz) && (
              <path
                class={`mark ${side}`}
                d={`M${x + 6 * outward} ${scale.y(db) + 6}l${8 * outward} 8v-6m0 6h${-6 * outward}`}
              />
            )}
          </g>
        );
      })}
    </g>
  );
}

function LiveLevels(): JSX.Element | null {
  const held = useRef(THIRD_OCTAVES_HZ.map(() => LEAST_DB_HL));
  const frame = playing.value && drawing.value ? spectrum.value : undefined;
  if (!frame) return null;
  const ears = sidesOf(editedEars.value).map((side) => frame[`${side}DbSpl`]);
  held.current = THIRD_OCTAVES_HZ.map((hz, band) => {
    const now = Math.max(...ears.map((levels) => levels[band] ?? 0)) - core.thresholdDbSpl(hz);
    // Peaks are what is heard, so the line falls back slowly.
    return Math.max(now, (held.current[band] ?? 0) - 1);
  });
  return (
    <polyline
      class="live"
      aria-hidden="true"
      points={scale.points(THIRD_OCTAVES_HZ, held.current)}
    />
  );
}

function Handles(): JSX.Element {
  const ears = editedEars.value;
  const ear = listener.value[ears === 'both' ? 'right' : ears];
  return (
    <>
      {editableHz(ear)
        .filter(Scale.shows)
        .map((hz) => {
          const db = tenths(levelAt(ear, hz));
          return (
            <Handle
              key={hz}
              scale={scale}
              hz={hz}
              db={db}
              range={[LEAST_DB_HL, MOST_DB_HL]}
              stepDb={5}
              label={text.listener.point(text.ear[ears], text.unit.hz(hz))}
              valueText={text.unit.dbHl(db)}
              onChange={(next) => setThreshold(hz, next)}
            />
          );
        })}
    </>
  );
}

export function AudiogramChart({ still = false }: { still?: boolean }): JSX.Element {
  const { legend } = text.listener;
  const { left, right } = listener.value;
  return (
    <figure>
      <Chart scale={scale} label={text.listener.chart} axis={text.listener.level} stepDb={20}>
        <Ear side="right" />
        <Ear side="left" />
        <g class="letters" aria-hidden="true">
          {SPEECH_SOUNDS.map(([sound, hz, db]) => (
            <text key={sound} x={scale.x(hz)} y={scale.y(db) + 4}>
              {sound}
            </text>
          ))}
        </g>
        {!still && <LiveLevels />}
        {!still && <Handles />}
      </Chart>
      <ul class="legend">
        <Key label={legend.right}>
          <Mark side="right" x={12} y={9} />
        </Key>
        <Key label={legend.left}>
          <Mark side="left" x={12} y={9} />
        </Key>
        {(left.airBoneGapsDb ?? right.airBoneGapsDb) && (
          <Key label={legend.bone}>
            <path class="mark right" d="M9 4l-7 5l7 5" />
            <path class="mark left" d="M15 4l7 5l-7 5" />
          </Key>
        )}
        {!still && (
          <Key label={legend.live}>
            <path class="live" d="M2 11l7-4l6 4l7-4" />
          </Key>
        )}
      </ul>
    </figure>
  );
}
