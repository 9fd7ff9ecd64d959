// The chosen mode's prediction: one steady figure, and a live trace beside it.
import type { JSX } from 'preact';
import { SCENES } from '../../runtime/scenes.ts';
import { learned, outcomes, outdated } from '../analysis.ts';
import { trace, TRACE_POINTS } from '../session.ts';
import { modeName, settings, source } from '../state.ts';
import { text } from '../text.ts';
import { Gauge } from './gauge.tsx';

const blind = text.measures.learned;
const MISSING = { ...text.meter.missing, ...blind.missing };

function Trace(): JSX.Element | null {
  const steady = outcomes.value[settings.value.mode];
  // The trace is held down in the same proportion as the steady figure.
  const share =
    source.value.kind !== 'file' &&
    typeof steady === 'object' &&
    'uncappedPercent' in steady &&
    steady.percent > 0
      ? steady.percent / steady.uncappedPercent
      : 1;
  const points = trace.value.map(({ words }) => words && share * words.percent);
  const last = points.findLast((percent) => percent !== undefined);
  const { mode, device, scene } = settings.value;
  if (
    (mode === 'aided' && device === 'implants') ||
    (source.value.kind === 'scene' && SCENES[scene].sound)
  )
    return null;
  const path = points.map((percent, i) =>
    percent === undefined
      ? ''
      : `${points[i - 1] === undefined ? 'M' : 'L'}${(100 * i) / (TRACE_POINTS - 1)} ${100 - percent}h0`,
  );
  return (
    <div class="trace">
      <svg
        viewBox="-1 -6 102 112"
        preserveAspectRatio="none"
        role="img"
        aria-label={last === undefined ? text.meter.trace : text.meter.traceLabel(last)}
      >
        <path class="rule" d="M0 0h100M0 50h100M0 100h100" />
        <path d={path.join('')} />
      </svg>
      <span class="hint" aria-hidden="true">
        {text.meter.trace}
      </span>
    </div>
  );
}

export function Meter(): JSX.Element {
  const { mode, tinnitus, device } = settings.value;
  const { kind } = source.value;
  const live = mode === 'aided' && device === 'implants' ? 'implants' : undefined;
  const latest = trace.value.at(-1);
  const loading = kind === 'file' && learned.value === 'loading' ? 'loading' : undefined;
  const outcome =
    kind === 'microphone'
      ? (live ?? latest?.words ?? latest?.without ?? 'waiting')
      : (loading ?? outcomes.value[mode]);
  const basis = {
    scene: text.meter.average,
    sentence: text.meter.average,
    file: learned.value === 'loaded' ? blind.file : blind.fileAsClean,
    microphone: blind.microphone,
  }[kind];
  const busy = kind !== 'microphone' && outdated.value.includes(mode);
  return (
    <section class={`meter ${busy ? 'outdated' : ''}`} aria-labelledby="meter-title">
      <h2 id="meter-title">{text.meter.title}</h2>
      {typeof outcome !== 'object' ? (
        <p class="no-number">{outcome ? MISSING[outcome] : text.working}</p>
      ) : (
        <>
          <Gauge
            titleId="meter-title"
            value={outcome.percent}
            shown={text.unit.percent(outcome.percent)}
            spoken={text.meter.value(outcome.percent, modeName(mode))}
            busy={busy}
          >
            <i
              style={{
                left: `${outcome.lowPercent}%`,
                width: `${outcome.highPercent - outcome.lowPercent}%`,
              }}
            />
          </Gauge>
          <p class="hint">
            {mode !== 'typical' && `${text.meter.spread(outcome.lowPercent, outcome.highPercent)} `}
            {basis} {mode !== 'typical' && tinnitus !== 'none' && text.meter.tinnitus}
          </p>
        </>
      )}
      <Trace />
    </section>
  );
}
