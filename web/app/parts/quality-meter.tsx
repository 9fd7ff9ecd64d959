// The chosen mode's sound quality, and how loud it is to that listener.
import type { JSX } from 'preact';
import { comfortOf, type Impression } from '../../runtime/assessor.ts';
import { denoisingOf } from '../../runtime/denoising/methods.ts';
import { impression, impressionOutdated, outdated } from '../analysis.ts';
import { trace } from '../session.ts';
import { modeName, settings, source } from '../state.ts';
import { text } from '../text.ts';
import { Gauge } from './gauge.tsx';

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
  const { mode, lowering } = settings.value;
  const denoised = denoisingOf(settings.value, source.value).method !== 'none';
  const points = Math.round(100 * of.quality);
  const change =
    of.plainQuality === undefined ? undefined : points - Math.round(100 * of.plainQuality);
  return (
    <>
      <Gauge
        titleId="quality-title"
        value={points}
        shown={text.unit.plain(points)}
        spoken={words.value(points, modeName(mode))}
        busy={busy}
      />
      <p class="hint">
        {change !== undefined && !busy && (
          <strong>{words.change(change, !!lowering, denoised)} </strong>
        )}
        {source.value.kind === 'file' ? words.file : words.basis}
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
