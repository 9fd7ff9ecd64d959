// Sounds that play once: the headphone check, digits and sentences. None says what was right.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { noiseAt } from '../sound/timing.ts';
import { say } from '../text.ts';
import { useOnce } from './listening.ts';
import { Alert, type TaskProps } from './parts.tsx';

const MOST_TYPED = 500;

function Play({ started, play }: { started: boolean; play: () => void }): JSX.Element {
  return (
    <div class="row">
      <button class={started ? '' : 'primary'} aria-disabled={started} onClick={play}>
        {say('play')}
      </button>
    </div>
  );
}

export function HeadphoneTrial(props: TaskProps<'headphones'>): JSX.Element {
  const { started, play, hint, whenHeard } = useOnce(props.participation, props.task.sound);
  const sounding = noiseAt(props.headphones.positionSeconds.value ?? 0);
  return (
    <>
      <Play started={started} play={play} />
      <div class="row even">
        {[1, 2, 3].map((at) => (
          <button
            key={at}
            data-first
            class={at === sounding ? 'sounding' : ''}
            onClick={() => whenHeard(() => props.answer(at))}
          >
            {say('noise', { at })}
          </button>
        ))}
      </div>
      <Alert text={hint} />
    </>
  );
}

export function Typed(props: TaskProps<'digits'> | TaskProps<'sentence'>): JSX.Element {
  const { task } = props;
  const { started, play, hint, setHint, whenHeard } = useOnce(props.participation, task.sound);
  const input = useRef<HTMLInputElement>(null);
  const isDigits = task.kind === 'digits';
  const submit = (event: Event) => {
    event.preventDefault();
    // Enter can be pressed out of habit, or twice, before there was anything to hear.
    if (!isDigits && !input.current?.value.trim() && props.headphones.sound.peek()) return;
    whenHeard(() => {
      const typed = input.current?.value.slice(0, MOST_TYPED) ?? '';
      const digits = typed.normalize('NFKC').replace(/\D/g, '');
      if (isDigits && digits.length !== 3) setHint(say('threeDigits'));
      else props.answer(isDigits ? digits : typed.trim());
    });
  };
  const start = () => {
    play();
    input.current?.focus();
  };
  return (
    <>
      <Play started={started} play={start} />
      <form class="stack" onSubmit={submit}>
        <label class="field">
          {say(task.kind)}
          <input
            ref={input}
            data-first
            inputMode={isDigits ? 'numeric' : 'text'}
            maxLength={MOST_TYPED}
            autocomplete="off"
            autocapitalize="off"
          />
        </label>
        <div class="row">
          <button class={started ? 'primary' : ''}>{say('continue')}</button>
        </div>
      </form>
      <Alert text={hint} />
    </>
  );
}
