// A number out of 100, with its bar.
import type { ComponentChildren, JSX } from 'preact';

interface Props {
  titleId: string;
  value: number;
  shown: string;
  spoken: string;
  busy: boolean;
  /** Marks on the bar. */
  children?: ComponentChildren;
}

export function Gauge({ titleId, value, shown, spoken, busy, children }: Props): JSX.Element {
  return (
    <div
      class="reading"
      role="meter"
      aria-labelledby={titleId}
      aria-valuemin={0}
      aria-valuemax={100}
      aria-valuenow={Math.round(value)}
      aria-valuetext={spoken}
      aria-busy={busy}
    >
      <strong>{shown}</strong>
      <span class="bar">
        <span style={{ width: `${value}%` }} />
        {children}
      </span>
    </div>
  );
}
