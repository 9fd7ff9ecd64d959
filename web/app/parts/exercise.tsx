// Type what you heard: the listener's own score, beside the prediction.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { type Mode, MODES, type Settings } from '../../formats/settings.ts';
import captions from '../../sounds/captions.json' with { type: 'json' };
import { predict } from '../analysis.ts';
import { introduced, play } from '../session.ts';
import { modeName, settings, showError } from '../state.ts';
import { text } from '../text.ts';
import { scoreWords } from '../../runtime/typed-words.ts';
import { Card, Table } from './controls.tsx';

interface Answer {
  mode: Mode;
  said: string;
  right: number;
  total: number;
  predicted?: number;
}

const words = text.exercise;
const answers = signal<Answer[]>([]);
const asked = signal<{ said: string; settings: Settings } | undefined>(undefined);
const lastAnswer = signal<Answer | undefined>(undefined);
let sentencesHeard = 0;

function ask(): void {
  const sentences = captions[`exercise-${settings.value.voice}`];
  const index = sentencesHeard++ % sentences.length;
  asked.value = { said: sentences[index]?.text ?? '', settings: settings.value };
  lastAnswer.value = undefined;
  play({ kind: 'sentence', index });
}

async function check(typed: string): Promise<void> {
  const question = asked.value;
  if (!question) return;
  asked.value = undefined;
  const outcome = await predict(question.settings, { kind: 'scene' }).catch(() => 'failed');
  const predicted = typeof outcome === 'string' ? undefined : outcome.percent;
  answers.value = [
    ...answers.value,
    {
      mode: question.settings.mode,
      said: question.said,
      predicted,
      ...scoreWords(question.said, typed),
    },
  ];
  if (!asked.peek()) lastAnswer.value = answers.value.at(-1);
}

function totals(mode: Mode): string[][] {
  const own = answers.value.filter((answer) => answer.mode === mode);
  const sum = (value: (answer: Answer) => number) =>
    own.reduce((total, answer) => total + value(answer), 0);
  const predicted = sum((answer) => answer.predicted ?? NaN) / own.length;
  const yours = (100 * sum((answer) => answer.right)) / sum((answer) => answer.total);
  return own.length === 0
    ? []
    : [
        [
          modeName(mode),
          String(own.length),
          text.unit.percent(yours),
          Number.isNaN(predicted) ? '–' : text.unit.percent(predicted),
        ],
      ];
}

export function Exercise(): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const next = useRef<HTMLButtonElement>(null);
  const last = lastAnswer.value;
  const hear = () => {
    ask();
    input.current?.form?.reset();
    input.current?.focus();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    check(input.current?.value ?? '').catch(showError);
    next.current?.focus();
  };
  return (
    <Card id="exercise" title={words.title}>
      <p class="hint">
        {words.intro} {!introduced.value && words.needsVolume}
      </p>
      <button ref={next} class="primary" disabled={!introduced.value} onClick={hear}>
        {words.hear}
      </button>
      <form class="answer" onSubmit={submit}>
        <label class="field">
          {words.answer}
          <input ref={input} autocomplete="off" autocapitalize="off" maxLength={200} />
        </label>
        <button disabled={!asked.value}>{words.check}</button>
      </form>
      <p role="status">
        {last && `${words.said(last.said)} ${words.score(last.right, last.total)}`}
      </p>
      {answers.value.length > 0 && (
        <>
          <Table columns={words.columns} rows={MODES.flatMap(totals)} />
          <p class="hint">{words.caveat}</p>
        </>
      )}
    </Card>
  );
}
