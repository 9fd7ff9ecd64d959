// The researcher's questions. Nothing is chosen beforehand, so a default is never taken for a reply.
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { MOST_ANSWER_CHARACTERS, MOST_NUMBER, type Question } from '../../formats/trial/steps.ts';
import type { Reply } from '../procedure/tasks.ts';
import { isAsked } from '../steps/forms.ts';
import { say } from '../text.ts';
import type { TaskProps } from './parts.tsx';

interface Props {
  question: Question;
  reply: Reply;
  onReply: (reply: Reply) => void;
  /** Of the question's text, and the name of its radio buttons. */
  id: string;
}

function Option({ question, reply, onReply, id, value }: Props & { value: string | number }) {
  const several = question.type === 'choice' && question.multiple ? question.options : undefined;
  const chosen = [reply].flat();
  const toggled = (options: string[]) =>
    options.filter((option) => chosen.includes(option) !== (option === value));
  return (
    <label class={typeof value === 'string' ? 'tick' : ''}>
      <input
        type={several ? 'checkbox' : 'radio'}
        name={id}
        checked={chosen.includes(value)}
        onChange={() => onReply(several ? toggled(several) : value)}
      />
      {value}
    </label>
  );
}

function Inputs(props: Props): JSX.Element {
  const { question, onReply, id } = props;
  const options = (values: (string | number)[]) =>
    values.map((value) => <Option key={value} {...props} value={value} />);
  switch (question.type) {
    case 'choice':
      return <>{options(question.options)}</>;
    case 'scale': {
      const { min, max, minLabel, maxLabel, notApplicable } = question;
      return (
        <>
          <div class="ends hint">
            <span>{minLabel && `${min}: ${minLabel}`}</span>
            <span>{maxLabel && `${max}: ${maxLabel}`}</span>
          </div>
          <div class="segments">
            {options(Array.from({ length: max - min + 1 }, (_, i) => min + i))}
          </div>
          {notApplicable && options([notApplicable])}
        </>
      );
    }
    case 'number':
      return (
        <input
          type="number"
          step="any"
          min={question.min ?? -MOST_NUMBER}
          max={question.max ?? MOST_NUMBER}
          aria-labelledby={id}
          onInput={({ currentTarget: { valueAsNumber } }) =>
            onReply(isFinite(valueAsNumber) ? valueAsNumber : null)
          }
        />
      );
    case 'text':
      return (
        <textarea
          rows={3}
          maxLength={MOST_ANSWER_CHARACTERS}
          aria-labelledby={id}
          onInput={({ currentTarget }) =>
            onReply(currentTarget.value.trim().slice(0, MOST_ANSWER_CHARACTERS) || null)
          }
        />
      );
  }
}

export function Questionnaire({ task, answer }: TaskProps<'questionnaire'>): JSX.Element {
  const { questions } = task;
  const [replies, setReplies] = useState<Reply[]>(questions.map(() => null));
  const [tried, setTried] = useState(false);
  const id = useId();
  const asked = (index: number, given = replies) => isAsked(questions, given, index);
  const missing = ({ optional }: Question, index: number) =>
    !optional && asked(index) && [replies[index] ?? []].flat().length === 0;
  // A question that is hidden again forgets its reply.
  const reply = (index: number, given: Reply) =>
    setReplies((before) => {
      const next = before.with(index, given);
      return next.map((kept, i) => (asked(i, next) ? kept : null));
    });
  const submit = (event: Event) => {
    event.preventDefault();
    const first = questions.findIndex(missing);
    if (first < 0) return answer(replies);
    setTried(true);
    document
      .getElementById(`${id}-${first}`)
      ?.parentElement?.querySelector<HTMLElement>('input, textarea')
      ?.focus();
  };
  return (
    <form class="stack" onSubmit={submit}>
      {questions.map(
        (question, index) =>
          asked(index) && (
            <fieldset key={question.id} class="field question">
              <legend id={`${id}-${index}`} class="prose">
                {[question.text].flat().join('\n')} {question.optional && say('optional')}
                {tried && missing(question, index) && (
                  <span class="problem"> {say('unanswered')}</span>
                )}
              </legend>
              <Inputs
                question={question}
                reply={replies[index] ?? null}
                onReply={(given) => reply(index, given)}
                id={`${id}-${index}`}
              />
            </fieldset>
          ),
      )}
      <div class="row">
        <button class="primary">{say('continue')}</button>
      </div>
    </form>
  );
}
