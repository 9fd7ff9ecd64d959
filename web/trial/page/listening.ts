// Keeping track of what a participant has heard of a task.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Sound } from '../sound/material.ts';
import { say } from '../text.ts';
import type { Participation } from './participation.ts';

/** A test item, which plays once. An answer given while it is sounding waits for its end. */
export function useOnce({ headphones, carriesOn }: Participation, sound: Sound) {
  const [ended, setEnded] = useState(false);
  const [hint, setHint] = useState('');
  const waiting = useRef<() => void>(undefined);
  const started = ended || headphones?.sound.value === sound;
  const play = () => {
    setHint('');
    if (started) return headphones?.wake();
    headphones?.play(sound, () => {
      setEnded(true);
      waiting.current?.();
    });
  };
  useLayoutEffect(() => void (carriesOn && play()), []);
  const whenHeard = (give: () => void) => {
    if (ended) give();
    else if (started) waiting.current = give;
    else setHint(say('listenFirst'));
  };
  return { started, play, hint, setHint, whenHeard };
}

/** Sounds that loop, to be switched among. Each must be heard before an answer counts. */
export function useSwitching({ headphones, carriesOn }: Participation, sounds: Sound[]) {
  const [heard, setHeard] = useState<number[]>([]);
  const [chosen, setChosen] = useState(-1);
  const [hint, setHint] = useState('');
  const playing = headphones?.sound.value ? chosen : -1;
  const play = (index: number) => {
    const sound = sounds[index];
    if (!sound || index === playing) return;
    headphones?.play(sound);
    setChosen(index);
    setHeard((before) => [...before, index]);
    setHint('');
  };
  useLayoutEffect(() => void (carriesOn && play(0)), []);
  const whenHeard = (give: () => void) =>
    sounds.every((_, index) => heard.includes(index)) ? give() : setHint(say('listenToAll'));
  const buttonFor = (index: number, name: string) => ({
    'aria-pressed': index === playing,
    onClick: () => (index === playing ? headphones?.stop() : play(index)),
    children: say('listenTo', { name }),
  });
  return { play, buttonFor, hint, setHint, whenHeard };
}
