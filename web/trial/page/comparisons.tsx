// Blind comparisons. Nothing on the page tells which condition a letter stands for.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Slider } from '../../app/parts/controls.tsx';
import type { Answer } from '../procedure/tasks.ts';
import { letterOf } from '../steps/quality.ts';
import { say } from '../text.ts';
import { useSwitching } from './listening.ts';
import { Alert, type TaskProps } from './parts.tsx';

export function Choose({ task, answer, participation }: TaskProps<'choose'>): JSX.Element {
  const { buttonFor, hint, whenHeard } = useSwitching(participation, task.sounds);
  const choice = (which: Answer<'choose'>, label: string) => (
    <button onClick={() => whenHeard(() => answer(which))}>{label}</button>
  );
  return (
    <>
      <div class="row even">
        <button data-first {...buttonFor(0, 'A')} />
        <button {...buttonFor(1, 'B')} />
      </div>
      <div class="row even">
        {choice('first', say('prefer', { name: 'A' }))}
        {choice('second', say('prefer', { name: 'B' }))}
      </div>
      {!task.forced && <div class="row even">{choice('neither', say('neither'))}</div>}
      <Alert text={hint} />
    </>
  );
}

const GRADES = ['bad', 'poor', 'fair', 'good', 'excellent'] as const;

function graded(rating: number): string {
  return `${rating}: ${say(GRADES[Math.floor(rating / 20)] ?? 'excellent')}`;
}

export function Rate({ task, answer, participation }: TaskProps<'rate'>): JSX.Element {
  const sounds = [task.reference, ...task.sounds];
  const { play, buttonFor, hint, setHint, whenHeard } = useSwitching(participation, sounds);
  const [ratings, setRatings] = useState<(number | undefined)[]>(task.sounds.map(() => undefined));
  const finish = () =>
    ratings.every((rating) => rating !== undefined) ? answer(ratings) : setHint(say('rateAll'));
  return (
    <>
      <div class="row">
        <button data-first {...buttonFor(0, say('reference'))} />
      </div>
      {ratings.map((rating, i) => (
        <div key={i} class="rating">
          <button {...buttonFor(i + 1, letterOf(i))} />
          <Slider
            label={say('quality', { name: letterOf(i) })}
            value={rating ?? 50}
            range={[0, 100]}
            format={(value) => (rating === undefined ? say('notRated') : graded(value))}
            onChange={(value) => {
              // So that what is rated is always what is heard.
              play(i + 1);
              setRatings((before) => before.with(i, value));
            }}
          />
        </div>
      ))}
      <div class="row">
        <button class="primary" onClick={() => whenHeard(finish)}>
          {say('continue')}
        </button>
      </div>
      <Alert text={hint} />
    </>
  );
}
