// The chosen mode's sound quality, and how loud it is to that listener.
import type { JSX } from 'preact';
import { comfortOf, type Impression } from '../../runtime/assessor.ts';
import { impression, impressionOutdated, outdated } from '../analysis.ts';
import { trace } from '../session.ts';
import { modeName, settings, source } from '../state.ts';
import { text } from '../text.ts';

const words = text.measures.quality;

function Loudness({ phons }: { phons?: number }): JSX.Element {
  const comfort = phons === undefined ? undefined : comfortOf(phons);
  const { title, comforts } = text.measures.loudness;
  return (
    <p class={`loudness ${comfort ?? ''}`}>
      {title}: <strong>{comfort ? comforts[comfort] : '–'}</strong>
    </p>
  );
}

function Reading({ of, busy }: { of: Impression; busy: boolean }): JSX.Element {
  const { mode, lowering, denoiser } = settings.value;
  const points = Math.round(100 * of.quality);
  const change =
    of.plainQuality === undefined ? undefined : points - Math.round(100 * of.plainQuality);
  return (
    <>
      <div
        class="reading"
        role="meter"
        aria-labelledby="quality-title"
        aria-valuemin={0}
        aria-valuemax={100}
        aria-valuenow={points}
        aria-valuetext={words.value(points, modeName(mode))}
        aria-busy={busy}
      >
        <strong>{text.unit.plain(points)}</strong>
        <span class="bar">
          <span style={{ width: `${points}%` }} />
        </span>
      </div>
      <p class="hint">
        {change !== undefined && !busy && (
          <strong>{words.change(change, !!lowering, denoiser !== 'none')} </strong>
        )}
        {words.basis}
      </p>
    </>
  );
}

export function QualityMeter(): JSX.Element {
  const live = source.value.kind === 'microphone';
  const heard = live ? undefined : impression.value;
  const busy = !live && (impressionOutdated.value || outdated.value.includes(settings.value.mode));
  const steady = typeof heard === 'object' ? heard.loudnessPhons : undefined;
  const waiting = live ? words.microphone : text.working;
  return (
    <section class={`quality ${busy ? 'outdated' : ''}`} aria-labelledby="quality-title">
      <div class="row spread">
        <h2 id="quality-title">{words.title}</h2>
        <Loudness phons={live ? trace.value.at(-1)?.loudnessPhons : steady} />
      </div>
      {typeof heard === 'object' ? (
        <Reading of={heard} busy={busy} />
      ) : (
        <p class="no-number">{heard ? words.missing[heard] : waiting}</p>
      )}
    </section>
  );
}
