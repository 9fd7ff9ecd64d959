// Play, and the three modes with their predictions side by side.
import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Mode, MODES } from '../../formats/settings.ts';
import { SCENES } from '../../runtime/scenes.ts';
import captions from '../../sounds/captions.json' with { type: 'json' };
import { outcomes, outdated } from '../analysis.ts';
import {
  introduced,
  playing,
  device,
  setVolume,
  status,
  togglePlaying,
  volumeDb,
} from '../session.ts';
import { change, core, listener, modeName, settings, source } from '../state.ts';
import { text } from '../text.ts';
import { Slider, Tick } from './controls.tsx';

/** From this average loss in the better ear, ordinary speech is close to silent. */
const NEARLY_SILENT_DB_HL = 45;

function ModeChoice({ mode }: { mode: Mode }): JSX.Element {
  const outcome = outcomes.value[mode];
  const percent = typeof outcome === 'object' ? outcome.percent : undefined;
  return (
    <label class={`mode ${outdated.value.includes(mode) ? 'outdated' : ''}`}>
      <input
        type="radio"
        name="mode"
        checked={settings.value.mode === mode}
        onChange={() => change({ mode })}
        aria-labelledby={`${mode}-name`}
        aria-describedby={`${mode}-words`}
      />
      <span id={`${mode}-name`} class="mode-name">
        {modeName(mode)}
      </span>
      <span id={`${mode}-words`} class="mode-words">
        {percent === undefined ? '–' : text.unit.percent(percent)}
      </span>
      <span class="bar">
        <span style={{ width: `${percent ?? 0}%` }} />
      </span>
    </label>
  );
}

export function ListenBar(): JSX.Element {
  return (
    <section class="listen" aria-label={text.listen.title}>
      <button class="play" onClick={togglePlaying}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={playing.value ? 'M6 4h4v16H6zM14 4h4v16h-4z' : 'M7 3.500v17L21 12z'} />
        </svg>
        {playing.value ? text.listen.pause : text.listen.play}
      </button>
      <div class="modes" role="radiogroup" aria-label={text.listen.modesLabel}>
        {MODES.map((mode) => (
          <ModeChoice key={mode} mode={mode} />
        ))}
      </div>
    </section>
  );
}

const advice = computed(() => {
  const { mode, levelMatched } = settings.value;
  if (!playing.value) return introduced.value ? '' : text.listen.before;
  if (!introduced.value) return mode === 'typical' ? '' : text.listen.starting;
  if (status.value?.tooLoud) return text.listen.tooLoud;
  const betterDbHl = Math.min(
    ...[listener.value.left, listener.value.right].map((ear) => core.cochlearAverageDbHl(ear)),
  );
  return mode === 'loss' && !levelMatched && betterDbHl >= NEARLY_SILENT_DB_HL
    ? text.listen.veryQuiet
    : '';
});

const caption = computed(() => {
  const { scene, voice } = settings.value;
  if (!playing.value || source.value.kind !== 'scene') return '';
  const seconds = status.value?.positionSeconds ?? 0;
  const { sound } = SCENES[scene];
  return sound
    ? text.listen.sounds[sound]
    : captions[`talker-${voice}`].findLast(({ start }) => start <= seconds)?.text;
});

const tooSlow = computed(() => {
  const { stages, exhausted } = device.shedding.value;
  return [
    stages.length > 0 && text.listen.tooSlow(stages.map((stage) => text.listen.stages[stage])),
    exhausted && text.listen.stillTooSlow,
  ]
    .filter(Boolean)
    .join(' ');
});

function TooSlow(): JSX.Element {
  return (
    <div role="status" class="too-slow">
      {tooSlow.value && (
        <p class="hint">
          {tooSlow.value} <button onClick={() => device.restore()}>{text.listen.restore}</button>
        </p>
      )}
    </div>
  );
}

export function Listening(): JSX.Element {
  const [captioned, setCaptioned] = useState(true);
  const [held, setHeld] = useState({ back: false });
  return (
    <div class="listening">
      <p class="caption">{captioned && caption.value}</p>
      <p role="status" class="advice">
        {held.back && settings.value.mode !== 'typical' ? text.listen.volumeHeld : advice.value}
      </p>
      <TooSlow />
      <div class="row">
        <Slider
          label={text.listen.volume}
          range={[-30, 15]}
          format={text.unit.signedDb}
          value={volumeDb.value}
          onChange={(db) => setHeld({ back: !setVolume(db) })}
        />
        <Tick
          label={text.listen.levelMatched}
          value={settings.value.levelMatched}
          onChange={(levelMatched) => change({ levelMatched })}
        />
        <Tick label={text.listen.captions} value={captioned} onChange={setCaptioned} />
      </div>
    </div>
  );
}
