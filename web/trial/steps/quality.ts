// Blind judgements of sound: A/B preference, and MUSHRA.
import type { StepOf } from '../../formats/trial/steps.ts';
import type { Asking } from '../procedure/tasks.ts';
import type { Visit } from '../procedure/visit.ts';
import type { Anchor, Sound } from '../sound/material.ts';

/** What the results call them. */
export const ANCHORS: Record<Anchor, string> = {
  'low-pass': 'low-pass-anchor',
  clipped: 'clipped-anchor',
};

export const letterOf = (index: number) => String.fromCharCode('A'.charCodeAt(0) + index);

/** Every pair in every scene, in random order. A pair's sides are drawn, and then alternate. */
export function* preference(visit: Visit, step: StepOf<'preference'>): Asking {
  const { conditions, scenes, repeats, forced } = step;
  const pairs = scenes.flatMap((scene) =>
    conditions.flatMap((item, i) =>
      conditions
        .slice(i + 1)
        .map((condition) => ({ scene, condition, item, side: visit.draws.below(2) })),
    ),
  );
  let trial = 0;
  for (let repeat = 1; repeat <= repeats; repeat++) {
    for (const { side, ...pair } of visit.draws.shuffled(pairs)) {
      const { condition, item, scene } = pair;
      const [first, second] = (side + repeat) % 2 === 0 ? [condition, item] : [item, condition];
      const sounds: [Sound, Sound] = [
        visit.sound(visit.scene(scene), yield* visit.condition(first)),
        visit.sound(visit.scene(scene), yield* visit.condition(second)),
      ];
      const place: [number, number] = [++trial, repeats * pairs.length];
      const choice = yield* visit.ask('choose', { sounds, forced, repeat, place });
      const response = { first, second, neither: 'neither' }[choice];
      const value = choice === 'neither' ? 0.5 : Number(response === condition);
      const stimulus = `${first} ${second}`;
      visit.note({ kind: 'preference', ...pair, repeat, trial, stimulus, response, value });
    }
  }
}

/** The anchors spoil the scene, and then go through the reference's aid. */
export function* mushra(visit: Visit, step: StepOf<'mushra'>): Asking {
  const aid = yield* visit.condition(step.reference);
  let trial = 0;
  for (let repeat = 1; repeat <= step.repeats; repeat++) {
    for (const scene of visit.draws.shuffled(step.scenes)) {
      const material = visit.scene(scene);
      const reference = visit.sound(material, aid);
      const all = [{ condition: step.reference, item: 'hidden-reference', sound: reference }];
      for (const anchor of new Set(step.anchors)) {
        const sound = visit.sound({ ...material, anchor }, aid);
        all.push({ condition: ANCHORS[anchor], item: 'anchor', sound });
      }
      for (const condition of step.conditions) {
        const sound = visit.sound(material, yield* visit.condition(condition));
        all.push({ condition, item: 'condition', sound });
      }
      const shown = visit.draws.shuffled(all);
      const ratings = yield* visit.ask('rate', {
        reference,
        sounds: shown.map(({ sound }) => sound),
        repeat,
        place: [++trial, step.repeats * step.scenes.length],
      });
      for (const [i, { condition, item }] of shown.entries()) {
        const [stimulus, value] = [letterOf(i), ratings[i]];
        visit.note({ kind: 'rating', condition, scene, repeat, trial, item, stimulus, value });
      }
    }
  }
}
