// A chart of decibels against frequency, with points that move by pointer or keyboard.
import type { ComponentChildren, JSX } from 'preact';
import { text } from '../text.ts';

const WIDTH = 420;
const LEFT = 46;
const RIGHT = WIDTH - 6;
const TOP = 10;
const [LOWEST_HZ, HIGHEST_HZ] = [180, 10000];
const GRID_HZ = [250, 500, 1000, 2000, 4000, 8000];

export const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

/** Where a pointer is, in the units of the SVG that it is over. */
function pointerIn(event: PointerEvent): DOMPoint {
  const toScreen = (event.currentTarget as SVGGraphicsElement).ownerSVGElement?.getScreenCTM();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
}

/** Props that make an SVG element report where it is dragged to. */
export function draggable(onDrag: (point: DOMPoint) => void) {
  return {
    onPointerDown: (event: PointerEvent) =>
      (event.currentTarget as Element).setPointerCapture(event.pointerId),
    onPointerMove: (event: PointerEvent) => {
      if ((event.currentTarget as Element).hasPointerCapture(event.pointerId))
        onDrag(pointerIn(event));
    },
    // Browsers ignore `touch-action` inside an SVG, and would scroll the page instead.
    onTouchStart: (event: TouchEvent) => event.preventDefault(),
  };
}

export class Scale {
  readonly bottom: number;
  readonly topDb: number;
  readonly bottomDb: number;
  readonly height: number;

  constructor(topDb: number, bottomDb: number, height: number) {
    this.topDb = topDb;
    this.bottomDb = bottomDb;
    this.height = height;
    this.bottom = height - 42;
  }

  static readonly left = LEFT;
  static readonly right = RIGHT;
  static shows = (hz: number) => hz >= LOWEST_HZ && hz <= HIGHEST_HZ;

  x(hz: number): number {
    return (
      LEFT +
      ((RIGHT - LEFT) * Math.log(clamp(hz, LOWEST_HZ, HIGHEST_HZ) / LOWEST_HZ)) /
        Math.log(HIGHEST_HZ / LOWEST_HZ)
    );
  }

  y(db: number): number {
    return (
      TOP + (this.bottom - TOP) * clamp((db - this.topDb) / (this.bottomDb - this.topDb), 0, 1)
    );
  }

  db(y: number): number {
    return this.topDb + ((y - TOP) / (this.bottom - TOP)) * (this.bottomDb - this.topDb);
  }

  points(frequenciesHz: number[], db: ArrayLike<number>): string {
    return frequenciesHz
      .flatMap((hz, i) =>
        Scale.shows(hz) ? [`${this.x(hz).toFixed(1)},${this.y(db[i] ?? 0).toFixed(1)}`] : [],
      )
      .join(' ');
  }
}

export function Chart(props: {
  scale: Scale;
  label: string;
  axis: string;
  stepDb: number;
  children: ComponentChildren;
}): JSX.Element {
  const { scale, stepDb } = props;
  const [least, most] = [
    Math.min(scale.topDb, scale.bottomDb),
    Math.max(scale.topDb, scale.bottomDb),
  ];
  const levels = Array.from({ length: 30 }, (_, i) => (i - 4) * stepDb).filter(
    (db) => db >= least && db <= most,
  );
  return (
    <svg
      class="chart"
      viewBox={`0 0 ${WIDTH} ${scale.height}`}
      role="group"
      aria-label={props.label}
    >
      <g class="grid" aria-hidden="true">
        <rect x={LEFT} y={TOP} width={RIGHT - LEFT} height={scale.bottom - TOP} />
        {GRID_HZ.map((hz) => (
          <g key={hz}>
            <path d={`M${scale.x(hz)} ${TOP}V${scale.bottom}`} />
            <text x={scale.x(hz)} y={scale.bottom + 17}>
              {text.unit.shortHz(hz)}
            </text>
          </g>
        ))}
        {levels.map((db) => (
          <g key={db}>
            <path d={`M${LEFT} ${scale.y(db)}H${RIGHT}`} />
            <text class="end" x={LEFT - 6} y={scale.y(db) + 4}>
              {text.unit.plain(db)}
            </text>
          </g>
        ))}
        <text x={(LEFT + RIGHT) / 2} y={scale.height - 5}>
          {text.listener.pitch}
        </text>
        <text transform={`translate(12 ${(TOP + scale.bottom) / 2}) rotate(-90)`}>
          {props.axis}
        </text>
      </g>
      {props.children}
    </svg>
  );
}

/** The clinical symbols: a circle for the right ear and a cross for the left. */
export function Mark({
  side,
  x,
  y,
}: {
  side: 'right' | 'left';
  x: number;
  y: number;
}): JSX.Element {
  return side === 'right' ? (
    <circle class="mark right" cx={x} cy={y} r="6.500" />
  ) : (
    <path class="mark left" d={`M${x - 5} ${y - 5}l10 10m0-10l-10 10`} />
  );
}

export function Key({
  label,
  children,
}: {
  label: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <li>
      <svg viewBox="0 0 24 18" aria-hidden="true">
        {children}
      </svg>
      {label}
    </li>
  );
}

export function Handle(props: {
  scale: Scale;
  hz: number;
  db: number;
  range: [number, number];
  stepDb: number;
  label: string;
  valueText: string;
  onChange: (db: number) => void;
}): JSX.Element {
  const { scale, hz, db, range, stepDb } = props;
  const set = (wanted: number) => {
    const next = clamp(Math.round(wanted / stepDb) * stepDb, ...range);
    if (next !== db) props.onChange(next);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // The up and down arrows move the point as it is drawn, which on an audiogram is upside down.
    const up = Math.sign(scale.topDb - scale.bottomDb) * stepDb;
    const moves: Record<string, number> = {
      ArrowUp: up,
      ArrowDown: -up,
      ArrowRight: stepDb,
      ArrowLeft: -stepDb,
      Home: -999,
      End: 999,
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    set(db + move);
  };
  return (
    <circle
      class="handle"
      cx={scale.x(hz)}
      cy={scale.y(db)}
      r="17"
      role="slider"
      tabindex={0}
      aria-label={props.label}
      aria-orientation="vertical"
      aria-valuemin={range[0]}
      aria-valuemax={range[1]}
      aria-valuenow={db}
      aria-valuetext={props.valueText}
      onKeyDown={onKeyDown}
      {...draggable(({ y }) => set(scale.db(y)))}
    />
  );
}
