// Digits in noise, and sentence transcription.
import { scoreWords } from '../../runtime/typed-words.ts';
import type { StepOf } from '../../formats/trial/steps.ts';
import type { Asking, TaskFields } from '../procedure/tasks.ts';
import type { Visit } from '../procedure/visit.ts';
import { digitsOf, sentencesOf } from '../sound/inventory.ts';
import { type Aid, mixLevelsFor, sceneOf } from '../sound/material.ts';

const PRACTICE_SNR_DB = 10;
const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

const hundredths = (db: number) => Math.round(100 * db) / 100;

export function* digits(visit: Visit, step: StepOf<'digits'>): Asking {
  const { core, draws } = visit;
  const { levelDbSpl, triplets, repeats } = step;
  const sounds = digitsOf(step);
  const conditions = visit.ordered(step.conditions, step.order);
  const triplet = () => draws.shuffled(DIGITS).slice(0, 3);

  function* present(said: number[], snrDb: number, aid: Aid, more: Partial<TaskFields<'digits'>>) {
    const material = { sounds, digits: said, snrDb, levelDbSpl, noiseFrom: draws.uniform() };
    const sound = visit.sound({ kind: 'digits', ...material }, aid);
    const typed = yield* visit.ask('digits', { ...more, sound });
    // With spaces, a spreadsheet keeps a leading zero.
    const [stimulus, response] = [said.join(' '), [...typed].join(' ')];
    return { stimulus, response, snrDb, value: Number(stimulus === response) };
  }

  for (let trial = 1; trial <= step.practice; trial++) {
    // The conditions take turns, so that none gains from the practice.
    const condition = conditions[(trial - 1) % conditions.length] ?? '';
    const aid = yield* visit.condition(condition);
    const row = yield* present(triplet(), PRACTICE_SNR_DB, aid, {
      practice: true,
      place: [trial, step.practice],
    });
    visit.note({ kind: 'digits-practice', condition, trial, ...row });
  }

  let earlier = 0;
  for (let repeat = 1; repeat <= repeats; repeat++) {
    for (const condition of conditions) {
      const aid = yield* visit.condition(condition);
      const list = Array.from({ length: triplets }, triplet);
      const track = new core.DigitTrack(triplets, step.startSnrDb);
      try {
        while (!track.done()) {
          const trial = track.triplet() + 1;
          const row = yield* present(list[trial - 1] ?? [], track.snrDb(), aid, {
            repeat,
            place: [earlier + trial, repeats * conditions.length * triplets],
          });
          track.answer(row.value === 1);
          visit.note({ kind: 'digits', condition, repeat, trial, ...row });
        }
        const { thresholdDb, deviationDb, atLimit } = track.result();
        const found = { srt_db: thresholdDb, deviation_db: deviationDb, at_limit: Number(atLimit) };
        for (const [item, value] of Object.entries(found))
          visit.note({ kind: 'digits-result', condition, repeat, item, value: hundredths(value) });
      } finally {
        track.delete();
      }
      earlier += triplets;
    }
  }
}

export function* sentences(visit: Visit, step: StepOf<'sentences'>): Asking {
  const { draws, heardSentences } = visit;
  const list = draws.shuffled(sentencesOf(step));
  const total = step.conditions.length * step.scenes.length * step.count;
  let trial = 0;
  for (const condition of visit.ordered(step.conditions, step.order)) {
    const aid = yield* visit.condition(condition);
    for (const name of step.order === 'fixed' ? step.scenes : draws.shuffled(step.scenes)) {
      const scene = sceneOf(visit.study, name);
      for (let i = 0; i < step.count; i++) {
        const { sound = '', text = '' } = list.find((s) => !heardSentences.has(s.sound)) ?? {};
        heardSentences.add(sound);
        const material = { kind: 'sentence', scene, sound, noiseFrom: draws.uniform() } as const;
        const response = yield* visit.ask('sentence', {
          sound: visit.sound(material, aid),
          said: text,
          place: [++trial, total],
        });
        const { talkerDbSpl, noiseDbSpl } = mixLevelsFor(visit.core, material);
        const snrDb =
          scene.settings.noise === 'none' ? undefined : hundredths(talkerDbSpl - noiseDbSpl);
        const { right: hits, total: words } = scoreWords(text, response);
        const where = { condition, scene: name, trial, snrDb };
        visit.note({ kind: 'sentence', ...where, stimulus: text, response, words, hits });
      }
    }
  }
}
