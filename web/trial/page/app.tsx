// The frame of the participant's page, and which page goes in it.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog, Table } from '../../app/parts/controls.tsx';
import { text as appText } from '../../app/text.ts';
import type { Task, TaskKind } from '../procedure/tasks.ts';
import { Refusal } from '../saving/keeper.ts';
import { CREDITS, say, type Word } from '../text.ts';
import { Adjust } from './adjust.tsx';
import { Audiogram } from './audiogram.tsx';
import { Choose, Rate } from './comparisons.tsx';
import { Confirmed, Ending } from './ending.tsx';
import type { Participation } from './participation.ts';
import { Alert, Page, PlayButton, type TaskProps } from './parts.tsx';
import { Questionnaire } from './questionnaire.tsx';
import { Consent, Instruction, Level, RemoveAids } from './simple-tasks.tsx';
import { HeadphoneTrial, Typed } from './test-items.tsx';

interface Props {
  participation: Participation;
}

type View<Kind extends TaskKind> = [
  title: Word,
  text?: Word,
  body?: (props: TaskProps<Kind>) => JSX.Element,
];

/** A task without a body answers itself. */
const VIEWS: { [Kind in TaskKind]: View<Kind> } = {
  enrol: ['starting'],
  optimise: ['preparing'],
  consent: ['consentTitle', undefined, Consent],
  instruction: ['instructionTitle', undefined, Instruction],
  removeAids: ['removeAidsTitle', 'removeAidsText', RemoveAids],
  audiogram: ['audiogramTitle', 'audiogramText', Audiogram],
  questionnaire: ['questionnaireTitle', undefined, Questionnaire],
  level: ['levelTitle', 'levelText', Level],
  headphones: ['headphonesTitle', 'headphonesText', HeadphoneTrial],
  adjust: ['adjustTitle', 'adjustText', Adjust],
  choose: ['chooseTitle', 'chooseText', Choose],
  digits: ['digitsTitle', 'digitsText', Typed],
  sentence: ['sentenceTitle', 'sentenceText', Typed],
  rate: ['rateTitle', 'rateText', Rate],
};

const keys = new WeakMap<Task, number>();
let tasksShown = 0;

function placeOf({ place, practice, kind, repeat }: Task): string | undefined {
  if (!place || (place[1] === 1 && !practice)) return undefined;
  const again = kind === 'headphones' && repeat === 2;
  return say(practice ? 'practice' : again ? 'secondTry' : 'place', {
    at: place[0],
    count: place[1],
  });
}

function taskPage<Kind extends TaskKind>(participation: Participation, task: Task<Kind>) {
  const { headphones, carriesOn } = participation;
  const [title, text, Body]: View<Kind> = VIEWS[task.kind];
  const any = task as Task;
  if (!keys.has(any)) keys.set(any, tasksShown++);
  if (!Body || !headphones) return <Page key={keys.get(any)} title={say(title)} />;
  return (
    <Page
      key={keys.get(any)}
      title={task.step.title ?? say(title)}
      text={task.step.text ?? (text && say(text))}
      place={placeOf(any)}
      carriesOn={carriesOn}
    >
      <Body
        task={task}
        answer={(answer) => participation.answer(any, answer)}
        headphones={headphones}
        participation={participation}
      />
    </Page>
  );
}

function pageOf(participation: Participation): JSX.Element {
  const { run, headphones } = participation;
  const [stage, task] = [participation.stage.value, participation.task.value];
  if (stage === 'declined') return <Page key={stage} title={say('doneTitle')} text={say(stage)} />;
  if (stage === 'withdrawing' || stage === 'withdrawn')
    return <Page key={stage} title={say(`${stage}Title`)} text={say(`${stage}Text`)} />;
  if (stage === 'resuming' && headphones && run.comfortable) {
    return (
      <Page key={stage} title={say('resumeTitle')} text={say('resumeText')}>
        <PlayButton headphones={headphones} sound={run.comfortable} />
        <button onClick={() => participation.resume()}>{say('continue')}</button>
      </Page>
    );
  }
  return task ? taskPage(participation, task) : <Ending participation={participation} />;
}

function Saving({ participation }: Props): JSX.Element {
  const { waiting, failure } = participation.delivery.value;
  const saved = waiting === 0 && participation.storage.value === 'stored';
  const refused = failure instanceof Refusal && failure.status < 500 && failure.status !== 429;
  const trouble = refused ? say('refused', { cause: failure.message }) : say('offline');
  // Only trouble is announced: a screen reader must not talk over the sounds after every answer.
  return (
    <div>
      <p role="status">{failure ? trouble : ''}</p>
      {!failure && <p>{say(saved ? 'saved' : 'saving')}</p>}
    </div>
  );
}

function Credits(): JSX.Element {
  const [open, setOpen] = useState(false);
  const { columns, sounds, software } = appText.credits;
  return (
    <>
      <button onClick={() => setOpen(true)}>{say('credits')}</button>
      {open && (
        <Dialog title={say('credits')} onClose={() => setOpen(false)}>
          <Table columns={columns} rows={[...CREDITS, ...sounds]} />
          <div class="row">
            <a class="button" href="licences.txt" target="_blank">
              {software}
            </a>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function App({ participation }: Props): JSX.Element {
  const { run, participant, setting } = participation;
  const { title, contact } = setting.published.study;
  const [stage, task] = [participation.stage.value, participation.task.value];
  const consented = stage !== 'declined' && task?.kind !== 'consent';
  const active = consented && (stage === 'running' || stage === 'resuming');
  const at = active && task && task.kind !== 'enrol' ? 1 + run.steps.indexOf(task.step) : 0;
  const unstored = active && participation.storage.value === 'failed';
  const over = stage === 'withdrawing' || stage === 'withdrawn' || (stage === 'running' && !task);
  const turnedUp = !!run.comfortable || task?.kind === 'level';
  return (
    <>
      <header>
        <h1>{title}</h1>
        {at > 0 && <p class="hint">{say('step', { at, count: run.steps.length })}</p>}
      </header>
      <main>
        {over && turnedUp && <Alert text={say('turnDown')} />}
        {pageOf(participation)}
        <Alert text={unstored ? say('notStored') : participation.problem.value} />
      </main>
      <footer>
        {active && !unstored && <Saving participation={participation} />}
        {consented && stage !== 'withdrawn' && <p>{say('id', { id: participant })}</p>}
        {contact && <p>{say('contact', { contact })}</p>}
        <p>{say('notMedical')}</p>
        <div class="row">
          {active && (
            <Confirmed
              label="withdraw"
              text="withdrawText"
              yes="withdrawNow"
              onYes={() => void participation.withdraw()}
            />
          )}
          <Credits />
        </div>
      </footer>
    </>
  );
}

export function Notice({ text, onRetry }: { text: string; onRetry?: () => void }): JSX.Element {
  return (
    <main>
      <header>
        <h1>{document.title}</h1>
      </header>
      <div class="card">
        <p role={onRetry ? 'alert' : 'status'}>{text}</p>
        {onRetry && <button onClick={onRetry}>{say('tryAgain')}</button>}
      </div>
    </main>
  );
}

export function Elsewhere({ onContinue }: { onContinue: () => void }): JSX.Element {
  return (
    <main>
      <header>
        <h1>{document.title}</h1>
      </header>
      <Page title={say('elsewhereTitle')} text={say('elsewhereText')}>
        <button class="primary" onClick={onContinue}>
          {say('continueHere')}
        </button>
      </Page>
    </main>
  );
}
