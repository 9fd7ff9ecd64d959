// The offer of the recogniser, and then its transcript beside the true words.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { WINDOW_SECONDS } from '../../runtime/monitor-layout.ts';
import { languageName } from '../../runtime/recognition/languages.ts';
import { HUB, megabytesOf } from '../../runtime/recognition/model.ts';
import { spokenWordsIn, wordsHeard } from '../../runtime/words.ts';
import { playback } from '../analysis.ts';
import {
  close,
  forget,
  hearsMicrophone,
  listening,
  load,
  model,
  offer,
  problem,
  progress,
  transcribeMicrophone,
  type Transcript,
  transcript,
} from '../recognition.ts';
import { modeName, settings } from '../state.ts';
import { text } from '../text.ts';
import { recognition as words } from '../text/recognition.ts';

function Offer(): JSX.Element {
  if (!model.value) return <button onClick={() => void load('store')}>{words.retry}</button>;
  const { repository, weights, vocabulary } = model.value;
  const megabytes = megabytesOf(model.value);
  const choose = ({ currentTarget: { files } }: { currentTarget: HTMLInputElement }) => {
    if (files?.length) void load([...files]);
  };
  return (
    <>
      <p>{words.offer(repository, megabytes, new URL(HUB).host)}</p>
      <div class="row">
        <button class="primary" onClick={() => void load('hub')}>
          {words.download(megabytes)}
        </button>
        <label class="button file">
          <input type="file" multiple {...{ webkitdirectory: true }} onChange={choose} />
          {words.folder}
        </label>
      </div>
      <p class="hint">{words.folderNeeds(weights.name, vocabulary.name)}</p>
    </>
  );
}

/** Each word as it is written, and whether all of it was heard. */
function marked(said: string, heard: string): [word: string, found: boolean][] {
  const written = said.split(' ').map((word) => ({ word, spoken: spokenWordsIn(word) }));
  const found = wordsHeard(
    written.flatMap(({ spoken }) => spoken),
    spokenWordsIn(heard, said),
  );
  return written.map(({ word, spoken }) => [word, found.splice(0, spoken.length).every(Boolean)]);
}

function summaryOf(result: typeof transcript.value): string {
  if (typeof result !== 'object') return result ? text.meter.missing[result] : '';
  if (result.language && !result.said) return words.language(languageName(result.language));
  const mode = modeName(settings.value.mode);
  if (!result.said) return words.confidence(mode, 100 * result.confidence);
  const marks = marked(result.said, result.text);
  return words.score(mode, marks.filter(([, found]) => found).length, marks.length);
}

function Columns({ said, text: heard }: Transcript): JSX.Element {
  const missed = (word: string) => (
    <s>
      {word}
      <span class="unseen"> ({words.missed})</span>
    </s>
  );
  return (
    <div class="transcript" aria-busy={listening.value}>
      {said && (
        <div>
          <h3>{words.said}</h3>
          <p>{marked(said, heard).map(([word, found]) => [found ? word : missed(word), ' '])}</p>
        </div>
      )}
      <div>
        <h3>{words.heard}</h3>
        <p>{heard || <i>{words.nothing}</i>}</p>
      </div>
    </div>
  );
}

function Ready({ kept }: { kept: string }): JSX.Element {
  const result = typeof transcript.value === 'object' ? transcript.value : undefined;
  const hints = [
    words.caveat,
    playback.value?.kind === 'file' && words.file,
    result?.onGpu && words.onGpu,
    kept === 'unstored' && words.unstored,
  ];
  return (
    <>
      {!playback.value && (
        <button disabled={!hearsMicrophone.value} onClick={transcribeMicrophone}>
          {words.microphone(WINDOW_SECONDS)}
        </button>
      )}
      {result && <Columns {...result} />}
      <p class="hint">{hints.filter(Boolean).join(' ')}</p>
      {kept === 'stored' && <button onClick={forget}>{words.forget}</button>}
    </>
  );
}

export function Recognition(): JSX.Element {
  useEffect(() => {
    void load('store');
    return close;
  }, []);
  const now = progress.value;
  return (
    <div class="recognition">
      <p role="status">
        {now.is === 'loading' && words.loading}
        {now.is === 'ready' && (listening.value ? words.listening : summaryOf(transcript.value))}
      </p>
      {problem.value && (
        <p role="alert" class="problem">
          {problem.value}
        </p>
      )}
      {now.is === 'offered' && <Offer />}
      {now.is === 'downloading' && (
        <div class="row">
          <label>
            {words.downloading} <progress max={100} value={now.percent} />{' '}
            {text.unit.percent(now.percent)}
          </label>
          <button onClick={offer}>{words.cancel}</button>
        </div>
      )}
      {now.is === 'ready' && <Ready kept={now.kept} />}
    </div>
  );
}
