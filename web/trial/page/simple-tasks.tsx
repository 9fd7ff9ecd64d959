// Consent, instructions and the level.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Slider } from '../../app/parts/controls.tsx';
import { text } from '../../app/text.ts';
import { TRIM_DB } from '../procedure/tasks.ts';
import { say } from '../text.ts';
import { Alert, PlayButton, type TaskProps } from './parts.tsx';

export function Consent({ answer, participation }: TaskProps<'consent'>): JSX.Element {
  return (
    <div class="row">
      <button class="primary" onClick={() => answer(true)}>
        {say('agree')}
      </button>
      <button onClick={() => (participation.stage.value = 'declined')}>{say('decline')}</button>
    </div>
  );
}

export function Instruction({ answer }: TaskProps<'instruction'>): JSX.Element {
  return (
    <div class="row">
      <button class="primary" onClick={() => answer(true)}>
        {say('continue')}
      </button>
    </div>
  );
}

export function RemoveAids({ answer }: TaskProps<'removeAids'>): JSX.Element {
  return (
    <div class="row">
      <button onClick={() => answer('removed')}>{say('removed')}</button>
      <button onClick={() => answer('none')}>{say('noAids')}</button>
    </div>
  );
}

export function Level({ task, answer, headphones }: TaskProps<'level'>): JSX.Element {
  const [trimDb, setTrimDb] = useState(TRIM_DB.start);
  const [played, setPlayed] = useState(false);
  const [tried, setTried] = useState(false);
  const soundAt = (db: number) => ({ ...task.sound, volumeDb: task.sound.volumeDb + db });
  const trim = (db: number) => {
    setTrimDb(db);
    if (headphones.sound.peek()) headphones.adjust(soundAt(db));
  };
  const give = (comfortable: boolean) =>
    played ? answer({ trimDb, comfortable }) : setTried(true);
  return (
    <>
      <PlayButton headphones={headphones} sound={soundAt(trimDb)} onPlay={() => setPlayed(true)} />
      <Slider
        label={say('trim')}
        value={trimDb}
        range={[TRIM_DB.least, TRIM_DB.most]}
        format={(db) => text.unit.signedDb(db - TRIM_DB.start)}
        onChange={trim}
      />
      <div class="row">
        <button class={played ? 'primary' : ''} onClick={() => give(true)}>
          {say('comfortable')}
        </button>
        <button onClick={() => give(false)}>{say('tooQuiet')}</button>
      </div>
      <Alert text={tried && !played ? say('listenFirst') : ''} />
    </>
  );
}
