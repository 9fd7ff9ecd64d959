// "What a machine hears". Its contents load when it is opened.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { recognition as words } from '../text/recognition.ts';
import { Card } from './controls.tsx';

const NotLoaded = () => <p class="problem">{words.notLoaded}</p>;

export function Machine(): JSX.Element {
  const [open, setOpen] = useState(false);
  const [Contents, setContents] = useState<() => JSX.Element>();
  const toggle = async (now: boolean) => {
    setOpen(now);
    const loaded = await import('./transcript.tsx').catch(() => undefined);
    setContents(() => loaded?.Recognition ?? NotLoaded);
  };
  return (
    <Card id="machine" title={words.title}>
      <details onToggle={(event) => void toggle(event.currentTarget.open)}>
        <summary>{words.open}</summary>
        {open && Contents && <Contents />}
      </details>
    </Card>
  );
}
