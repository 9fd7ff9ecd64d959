// Self-fitting by hand. A wheel shows neither its ends nor its place, so it is set by ear alone, and
// it moves a step at a time, so nothing jumps.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Control, Setting } from '../procedure/tasks.ts';
import type { Sound } from '../sound/material.ts';
import { say } from '../text.ts';
import { Alert, PlayButton, type TaskProps } from './parts.tsx';

const DRAG_PX = 24;
/** Less than the stripes' spacing, or the wheel would seem to stand still. */
const TURN_PX = 6;
const KEYS: Record<string, number> = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

function Wheel(props: {
  control: Control;
  steps: number;
  most: number;
  onTurn: (direction: number) => void;
}): JSX.Element {
  const { control, steps, onTurn } = props;
  const draggedFrom = useRef(0);
  const onKeyDown = (event: KeyboardEvent) => {
    const direction = KEYS[event.key];
    if (!direction) return;
    event.preventDefault();
    onTurn(direction);
  };
  return (
    <div class="wheel">
      <h3 id={control}>{say(control)}</h3>
      <button onClick={() => onTurn(-1)}>{say(`${control}Down`)}</button>
      <div
        role="slider"
        tabIndex={0}
        data-first
        aria-labelledby={control}
        aria-valuemin={-props.most}
        aria-valuemax={props.most}
        aria-valuenow={steps}
        aria-valuetext={say('steps', { count: steps })}
        style={{ backgroundPositionX: `${TURN_PX * steps}px` }}
        onKeyDown={onKeyDown}
        onPointerDown={({ currentTarget, pointerId, clientX }) => {
          currentTarget.setPointerCapture(pointerId);
          draggedFrom.current = clientX;
        }}
        onPointerMove={({ currentTarget, pointerId, clientX }) => {
          const moved = clientX - draggedFrom.current;
          if (!currentTarget.hasPointerCapture(pointerId) || Math.abs(moved) < DRAG_PX) return;
          draggedFrom.current = clientX;
          onTurn(Math.sign(moved));
        }}
      />
      <button onClick={() => onTurn(1)}>{say(`${control}Up`)}</button>
    </div>
  );
}

function soundsAlike(a: Sound, b: Sound): boolean {
  const gains = ({ fitting }: Sound) =>
    [fitting?.left, fitting?.right].flatMap((e) => e?.gainsDb ?? []);
  const other = gains(b);
  return gains(a).every((db, i) => Math.abs(db - (other[i] ?? 0)) < 0.25);
}

export function Adjust(props: TaskProps<'adjust'>): JSX.Element {
  const { task, answer, headphones, participation } = props;
  const { stepDb, rangeDb, soundAt, repeat } = task;
  // After a reload, the controls are where they were left.
  const [setting, setSetting] = useState<Setting>(() =>
    participation.run
      .eventsOfTask()
      .filter(({ kind }) => kind === 'adjustment')
      .reduce((at, { item = '', value }) => ({ ...at, [item]: value }), task.setting),
  );
  // Keys can repeat faster than the page is drawn.
  const latest = useRef(setting);
  const [played, setPlayed] = useState(participation.carriesOn);
  const [hint, setHint] = useState('');
  useLayoutEffect(() => void (played && headphones.play(soundAt(setting))), []);

  const turn = (control: Control, direction: number) => {
    const value = Math.round(100 * (latest.current[control] + direction * stepDb)) / 100;
    const next = { ...latest.current, [control]: value };
    const sound = soundAt(next);
    const atCap = direction > 0 && soundsAlike(sound, soundAt(latest.current));
    if (Math.abs(value) > rangeDb || atCap) return setHint(say('atLimit'));
    headphones.adjust(sound);
    participation.note([{ kind: 'adjustment', repeat, item: control, value }]);
    setSetting((latest.current = next));
    setPlayed(true);
    setHint('');
  };
  const finish = () => (played ? answer(latest.current) : setHint(say('listenFirst')));
  return (
    <>
      <PlayButton headphones={headphones} sound={soundAt(setting)} onPlay={() => setPlayed(true)} />
      {task.controls.map((control) => (
        <Wheel
          key={control}
          control={control}
          steps={Math.round((setting[control] - task.setting[control]) / stepDb)}
          most={Math.ceil((2 * rangeDb) / stepDb)}
          onTurn={(direction) => turn(control, direction)}
        />
      ))}
      <div class="row">
        <button class={played ? 'primary' : ''} onClick={finish}>
          {say('justRight')}
        </button>
      </div>
      <Alert text={hint} />
    </>
  );
}
