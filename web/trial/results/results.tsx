// The researcher's page.
import './results.css';
import { type JSX, render } from 'preact';
import { useState } from 'preact/hooks';
import { keepFocus } from '../../app/focus.ts';
import { Card, Dialog, FileButton, Table, Tick } from '../../app/parts/controls.tsx';
import { text } from '../../app/text.ts';
import { FLAGS } from '../analysis/flags.ts';
import type { Summary } from '../analysis/summary.ts';
import { TABLE_NAMES } from '../analysis/table-names.ts';
import { progressOf, SIMULATED, tenths } from '../analysis/wording.ts';
import * as access from './access.ts';
import { Estimates, Gains, Wide } from './figures.tsx';
import { words } from './text.ts';

function SignIn(): JSX.Element {
  const [secret, setSecret] = useState('');
  const submit = (event: Event) => {
    event.preventDefault();
    access.unlock(secret);
  };
  return (
    <form class="card" onSubmit={submit}>
      <label class="field">
        {words.secret}
        <input type="password" onInput={(event) => setSecret(event.currentTarget.value)} />
      </label>
      <p class="hint">{words.secretHint}</p>
      <button class="primary">{words.open}</button>
    </form>
  );
}

function Flags({ flags }: Summary): JSX.Element {
  const { excluded } = access;
  const raised = Object.entries(flags).filter(([, count]) => count > 0);
  const exclude = (flag: string, on: boolean) => {
    excluded.value = [...excluded.value.filter((other) => other !== flag), ...(on ? [flag] : [])];
    access.refresh();
  };
  return (
    <Card id="flags" title={words.flags}>
      <p class="hint">{raised.length > 0 ? words.flagsHint : words.noFlags}</p>
      {raised.map(([flag, count]) => (
        <Tick
          key={flag}
          label={words.flag(flag, count, FLAGS[flag]?.[0] ?? '')}
          value={excluded.value.includes(flag)}
          onChange={(on) => exclude(flag, on)}
        />
      ))}
    </Card>
  );
}

function People({ people }: Summary): JSX.Element {
  const [doomed, setDoomed] = useState('');
  const confirm = () => {
    access.deleteRun(doomed);
    setDoomed('');
  };
  const rows = people.map(({ participant, recruit, group, finished, lastStep, minutes, flags }) => [
    participant,
    recruit,
    group,
    finished ? words.finished : lastStep,
    tenths(minutes),
    flags.join(', '),
    <button aria-label={words.deleteOne(participant)} onClick={() => setDoomed(participant)}>
      {words.delete}
    </button>,
  ]);
  return (
    <Card id="people" title={words.people}>
      <Wide label={words.people} columns={words.peopleColumns} rows={rows} />
      {doomed && (
        <Dialog title={words.deleteOne(doomed)} onClose={() => setDoomed('')}>
          <p>{words.deleteText}</p>
          <div class="row">
            <button onClick={confirm}>{words.delete}</button>
          </div>
        </Dialog>
      )}
    </Card>
  );
}

function Results(summary: Summary): JSX.Element {
  const { steps, gains, outcomes, retest } = summary;
  return (
    <>
      {summary.simulated && <p class="card simulated">{SIMULATED}</p>}
      <div class="columns">
        <Card id="progress" title={words.progress}>
          <p>{progressOf(summary)}</p>
          <Table
            columns={words.stepColumns}
            rows={steps.map(({ id, reached, stopped }) => [id, reached, stopped])}
          />
        </Card>
        <div class="stack">
          <Card id="data" title={words.data}>
            <div class="row">
              {TABLE_NAMES.map((table) => (
                <button key={table} onClick={() => access.save(table)}>
                  {words.download(table)}
                </button>
              ))}
            </div>
            <FileButton label={words.import} onFile={access.importFile} />
          </Card>
          <Flags {...summary} />
        </div>
      </div>
      {gains.length > 0 && (
        <Card id="gains" title={words.gains}>
          <p class="hint">{words.gainsHint}</p>
          <Gains cells={gains} />
        </Card>
      )}
      <Card id="outcomes" title={words.outcomes}>
        <p class="hint">{summary.finished > 0 ? words.outcomesHint : words.nothingYet}</p>
        <Estimates cells={outcomes} />
      </Card>
      {retest.length > 0 && (
        <Card id="retest" title={words.retest}>
          <p class="hint">{words.retestHint}</p>
          <Estimates cells={retest} />
        </Card>
      )}
      {summary.people.length > 0 && <People {...summary} />}
    </>
  );
}

function App(): JSX.Element {
  const { locked, message } = access;
  const summary = locked.value ? undefined : access.summary.value;
  return (
    <div>
      <header>
        <h1>{summary?.title ?? words.title}</h1>
        {!locked.value && <button onClick={access.refresh}>{words.refresh}</button>}
      </header>
      <main>
        {locked.value ? <SignIn /> : summary ? <Results {...summary} /> : <p>{words.loading}</p>}
        <div role="alert" class="notices">
          {message.value && (
            <div class="notice">
              <p>{message.value}</p>
              <button onClick={() => (message.value = '')}>{text.dismiss}</button>
            </div>
          )}
        </div>
      </main>
    </div>
  );
}

access.unlock();
addEventListener('hashchange', () => access.unlock());
keepFocus();
render(<App />, document.body);
