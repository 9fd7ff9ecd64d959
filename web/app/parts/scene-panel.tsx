import { signal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { RANGES } from '../../formats/settings.ts';
import { roomOf, SCENES } from '../../runtime/scenes.ts';
import { predict } from '../analysis.ts';
import { chooseScene, chooseSource, microphone, pause, play } from '../session.ts';
import { change, core, notice, settings, showError, sounds, source } from '../state.ts';
import { text } from '../text.ts';
import { Card, FileButton, Segments, Select, Slider, Tick } from './controls.tsx';
import { furthestM, RoomPlan } from './room-plan.tsx';

const words = text.scene;
const tab = signal<keyof typeof words.sources>('scene');
const file = signal<{ id: string; name: string } | undefined>(undefined);
const loading = signal(false);

/** An earlier file can take longer to open than a later one. */
let lastChosen: File | undefined;

const fileSource = (id: string) => ({ kind: 'file', id, mono: sounds.mono.has(id) }) as const;

/** The file is tried out first, so that a bad one leaves the sound as it was. */
export async function openSoundFile(chosen: File): Promise<void> {
  lastChosen = chosen;
  [loading.value, notice.value] = [true, undefined];
  try {
    const id = await sounds.addFile(chosen);
    await predict({ ...settings.value, mode: 'typical' }, { kind: 'file', id });
    if (chosen !== lastChosen) return;
    file.value = { id, name: chosen.name };
    chooseSource(fileSource(id));
  } catch (error) {
    if (chosen === lastChosen) showError(error);
  } finally {
    if (chosen === lastChosen) loading.value = false;
  }
}

function chooseTab(next: typeof tab.value): void {
  if (next === 'scene') chooseSource({ kind: 'scene' });
  else if (next === 'file' && file.value) chooseSource(fileSource(file.value.id));
  else if (source.value.kind === 'microphone') {
    pause();
    chooseSource({ kind: 'scene' });
  }
  // This withdraws a request for the microphone that is still waiting for permission.
  else chooseSource(source.value);
  // The source has just moved the tab.
  queueMicrotask(() => (tab.value = next));
}

export function SceneSelect(): JSX.Element {
  return (
    <Select
      label={words.choose}
      names={words.names}
      value={settings.value.scene}
      onChange={chooseScene}
    />
  );
}

/** It shows the ratio at the listener, which falls as the talker moves away. */
export function SnrSlider(): JSX.Element {
  const now = settings.value;
  const distanceDb = core.distanceGainDb(roomOf(now), now.distanceM);
  return (
    <Slider
      label={words.snr}
      range={RANGES.snrDb}
      format={text.unit.signedDb}
      value={Math.round(now.snrDb + distanceDb)}
      disabled={now.noise === 'none'}
      onChange={(db) => change({ snrDb: Math.round(10 * (db - distanceDb)) / 10 })}
    />
  );
}

function LevelSlider({ label }: { label: string }): JSX.Element {
  return (
    <Slider
      label={label}
      range={RANGES.levelDbSpl}
      format={text.unit.dbSpl}
      value={settings.value.levelDbSpl}
      onChange={(levelDbSpl) => change({ levelDbSpl })}
    />
  );
}

function Scene(): JSX.Element {
  const now = settings.value;
  return (
    <>
      <div class="fields">
        <SceneSelect />
        <Select
          label={words.voice}
          names={words.voices}
          value={now.voice}
          disabled={!!SCENES[now.scene].sound}
          onChange={(voice) => change({ voice })}
        />
      </div>
      <RoomPlan />
      <div class="fields">
        <Select
          label={words.noise}
          names={words.noises}
          value={now.noise}
          onChange={(noise) => change({ noise })}
        />
        <SnrSlider />
        <Slider
          label={words.distance}
          range={[RANGES.distanceM[0], Math.max(furthestM(now), now.distanceM)]}
          step={0.1}
          format={text.unit.metres}
          value={now.distanceM}
          onChange={(distanceM) => change({ distanceM })}
        />
        <Slider
          label={words.direction}
          range={RANGES.azimuthDegrees}
          step={5}
          format={words.directionValue}
          value={now.azimuthDegrees}
          onChange={(azimuthDegrees) => change({ azimuthDegrees })}
        />
        <LevelSlider label={words.level} />
        <Slider
          label={words.reverb}
          range={RANGES.reverbSeconds}
          step={0.1}
          format={text.unit.seconds}
          value={now.reverbSeconds}
          onChange={(reverbSeconds) => change({ reverbSeconds })}
        />
      </div>
      <Tick
        label={words.remote}
        value={now.remoteMicrophone}
        onChange={(remoteMicrophone) => change({ remoteMicrophone })}
      />
    </>
  );
}

function OwnFile(): JSX.Element {
  return (
    <>
      <FileButton
        label={words.chooseFile}
        accept="audio/*,.wav,.mp3,.flac,.ogg,.opus,.m4a"
        onFile={(chosen) => void openSoundFile(chosen)}
      />
      <p role="status" class="file-name">
        {loading.value ? text.working : file.value?.name}
      </p>
      <p class="hint">{words.fileHint}</p>
      <LevelSlider label={words.ownLevel} />
    </>
  );
}

function OwnVoice(): JSX.Element {
  const open = microphone.value;
  return (
    <>
      <p>{words.microphoneHint}</p>
      {!open && (
        <button class="primary" onClick={() => play({ kind: 'microphone' })}>
          {words.headphones}
        </button>
      )}
      <p role="status">
        {open &&
          [
            words.microphoneOn,
            open.processed && words.processed,
            open.narrowBand && words.narrowBand,
          ]
            .filter(Boolean)
            .join(' ')}
      </p>
      <LevelSlider label={words.ownLevel} />
    </>
  );
}

const TABS = { scene: Scene, file: OwnFile, microphone: OwnVoice };

export function ScenePanel(): JSX.Element {
  useSignalEffect(() => {
    const { kind } = source.value;
    tab.value = kind === 'sentence' ? 'scene' : kind;
  });
  const Tab = TABS[tab.value];
  return (
    <Card id="scene" title={words.title}>
      <Segments
        label={words.source}
        hideLabel
        names={words.sources}
        value={tab.value}
        onChange={chooseTab}
      />
      <Tab />
    </Card>
  );
}
