// The last page. What finishes the study is shown only once the keeper has confirmed every record.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { download } from '../../app/download.ts';
import { Dialog } from '../../app/parts/controls.tsx';
import { say, type Word } from '../text.ts';
import type { Participation } from './participation.ts';
import { Page } from './parts.tsx';

/** A button that asks first. */
export function Confirmed(props: { label: Word; text: Word; yes: Word; onYes: () => void }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button onClick={() => setAsking(true)}>{say(props.label)}</button>
      {asking && (
        <Dialog title={say(props.label)} onClose={() => setAsking(false)}>
          <p>{say(props.text)}</p>
          <div class="row">
            <button onClick={props.onYes}>{say(props.yes)}</button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Ending({ participation }: { participation: Participation }): JSX.Element {
  const { courier, keeper, participant, delivery } = participation;
  const completion = delivery.value.waiting === 0 && delivery.value.receipt?.completion;
  if (!completion) {
    const save = () =>
      download(`${participant}.json`, `${JSON.stringify(courier.result())}\n`, 'application/json');
    return (
      <Page key="sending" title={say('sendingTitle')} text={say('sendingText')}>
        <button onClick={save}>{say('download')}</button>
      </Page>
    );
  }
  const { text = say('doneText'), url, code = url ? '' : participant } = completion;
  const leave = () => (keeper.leave ? keeper.leave(url) : location.assign(url ?? ''));
  return (
    <Page key="done" title={say('doneTitle')} text={text}>
      {code && (
        <p>
          {say('code')} <strong class="code">{code}</strong>
        </p>
      )}
      {(url ?? 'leave' in keeper) && (
        <button class="primary" onClick={leave}>
          {say('leave')}
        </button>
      )}
      {!keeper.leave && (
        <Confirmed
          label="nextPerson"
          text="nextPersonText"
          yes="continue"
          onYes={() => void participation.clear()}
        />
      )}
    </Page>
  );
}
