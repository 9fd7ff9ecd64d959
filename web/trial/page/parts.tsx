// What the participant's pages share.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Answer, Task, TaskKind } from '../procedure/tasks.ts';
import type { Headphones } from '../sound/headphones.ts';
import type { Sound } from '../sound/material.ts';
import { say } from '../text.ts';
import type { Participation } from './participation.ts';

export interface TaskProps<Kind extends TaskKind> {
  task: Task<Kind>;
  answer: (answer: Answer<Kind>) => void;
  headphones: Headphones;
  participation: Participation;
}

export function Prose({ text }: { text?: string | string[] }): JSX.Element {
  const paragraphs = [text ?? []].flat().flatMap((part) => part.split(/\n\s*\n/));
  return (
    <>
      {paragraphs.map((paragraph, i) => (
        <p key={i} class="prose">
          {paragraph}
        </p>
      ))}
    </>
  );
}

/** Takes the focus: on its heading, or where it `carriesOn`, on the element marked `data-first`. */
export function Page(props: {
  title: string;
  text?: string | string[];
  place?: string;
  carriesOn?: boolean;
  children?: ComponentChildren;
}): JSX.Element {
  const page = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const first = props.carriesOn && page.current?.querySelector<HTMLElement>('[data-first]');
    if (!first) scrollTo({ top: 0, behavior: 'instant' });
    (first || page.current?.querySelector('h2'))?.focus({ preventScroll: !first });
  }, []);
  // The second half of a double click on the last page must not answer this one.
  const clicked = useRef(false);
  const onClick = (event: MouseEvent) => {
    if (event.detail > 1 && !clicked.current) {
      event.preventDefault();
      event.stopPropagation();
    }
    clicked.current = true;
  };
  return (
    <section ref={page} class="card" onClickCapture={onClick}>
      <div class="row spread">
        <h2 tabIndex={-1}>{props.title}</h2>
        {props.place && <p class="hint value">{props.place}</p>}
      </div>
      <Prose text={props.text} />
      {props.children}
    </section>
  );
}

export function Alert({ text }: { text: string }): JSX.Element {
  return (
    <p role="alert" class="problem">
      {text}
    </p>
  );
}

/** For a sound that loops. */
export function PlayButton(props: {
  headphones: Headphones;
  sound: Sound;
  onPlay?: () => void;
}): JSX.Element {
  const { headphones } = props;
  const playing = !!headphones.sound.value;
  const toggle = () => {
    if (playing) return headphones.stop();
    headphones.play(props.sound);
    props.onPlay?.();
  };
  return (
    <div class="row">
      <button class={playing ? '' : 'primary'} onClick={toggle}>
        {say(playing ? 'pause' : 'play')}
      </button>
    </div>
  );
}
