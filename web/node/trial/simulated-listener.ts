// A simulated listener. It understands as many words as Earshot predicts, give or take its own
// ability, and it likes a hidden fitting near its prescription. It is for checking that a design
// runs and can show an effect, not a model of how people behave.
import type { Listener } from '../../formats/listener.ts';
import type { Row } from '../../formats/trial/result.ts';
import type { Question } from '../../formats/trial/steps.ts';
import type { Study } from '../../formats/trial/study.ts';
import type { Core } from '../../runtime/core.ts';
import { listenerOf } from '../../runtime/hearing.ts';
import { prescribe, presetNamed } from '../../runtime/tables.ts';
import { rmsApart } from '../../trial/analysis/statistics.ts';
import type { Draws } from '../../trial/procedure/random.ts';
import type { Run } from '../../trial/procedure/run.ts';
import { type Answer, type Reply, type Task, TRIM_DB } from '../../trial/procedure/tasks.ts';
import { curveOf, NO_AIDS, USUAL_PRESCRIPTION } from '../../trial/procedure/visit.ts';
import type { Sound } from '../../trial/sound/material.ts';
import type { Predictions } from './predictions.ts';

const AUDIOGRAMS = ['N2', 'N3', 'N4', 'S1', 'S2'];
/** Standard deviations: of each control at the favourite, and of one judgement of a fitting. */
const TASTE_DB = 4;
const JUDGEMENT_DB = 1.5;
/** Of the listener's log-odds of getting a word, about the prediction. */
const ABILITY = 0.5;
/** Understanding every word rather than none is worth this much distance from the favourite. */
const WORDS_WORTH_DB = 10;
/** There are only ten digits, so one is as easy as this many tries at a word. Our own choice. */
const TRIES_AT_A_DIGIT = 6;
const RATING = { perDb: 8, noise: 6 };
/** About 80% then pass within two attempts, as among Milne's headphone users. */
const HUGGINS_RIGHT = 0.86;

export class SimulatedListener {
  private readonly core: Core;
  private readonly run: Run;
  private readonly predictions: Predictions;
  private readonly draws: Draws;
  private readonly own: Listener;
  private readonly ears: Listener;
  private readonly favourite: number[];
  private readonly odds: number;

  constructor(core: Core, study: Study, run: Run, predictions: Predictions, draws: Draws) {
    this.core = core;
    this.run = run;
    this.predictions = predictions;
    this.draws = draws;
    const { simulatedLoss: loss } = study;
    this.own = presetNamed(
      core,
      loss ? 'normal' : (AUDIOGRAMS[draws.below(AUDIOGRAMS.length)] ?? ''),
    );
    this.ears = loss ? listenerOf(core, { listener: loss }) : this.own;
    const [loudness = 0, fullness = 0, crispness = 0] = [0, 0, 0].map(() => draws.normal(TASTE_DB));
    const { left, right } = prescribe(core, USUAL_PRESCRIPTION, this.ears);
    const liked = (ear: typeof left) => core.withGoldilocks(ear, { loudness, fullness, crispness });
    this.favourite = curveOf(core, { left: liked(left), right: liked(right) });
    this.odds = Math.exp(draws.normal(ABILITY));
  }

  private chance(share: number): boolean {
    return this.draws.uniform() < share;
  }

  private async wordsShare(sound: Sound): Promise<number> {
    const curve = sound.fitting && curveOf(this.core, sound.fitting).join();
    const chosen = ({ gainsDb }: Row) => gainsDb?.chosen.join() === curve;
    const fitting =
      sound.fitting && this.run.records.some(({ rows }) => rows.some(chosen))
        ? this.predictions.standIn(this.ears, sound.fitting)
        : sound.fitting;
    const share = await this.predictions.wordsShare(this.ears, { ...sound, fitting });
    return (this.odds * share) / (this.odds * share + 1 - share);
  }

  private distanceDb({ fitting = NO_AIDS }: Sound, from = this.favourite): number {
    return rmsApart(curveOf(this.core, fitting), from);
  }

  private liking(sound: Sound): number {
    return this.draws.normal(JUDGEMENT_DB) - this.distanceDb(sound);
  }

  /** Each control in turn, twice over, for as long as a step seems better. */
  private adjust(task: Task<'adjust'>): Answer<'adjust'> {
    let { setting } = task;
    const move = (item: keyof typeof setting, value: number) => {
      this.run.event([{ kind: 'adjustment', repeat: task.repeat, item, value }]);
      return { ...setting, [item]: value };
    };
    for (const control of [...task.controls, ...task.controls]) {
      for (const step of this.draws.shuffled([task.stepDb, -task.stepDb])) {
        let moved = false;
        while (Math.abs(setting[control] + step) <= task.rangeDb) {
          const next = move(control, Math.round(100 * (setting[control] + step)) / 100);
          const gainDb =
            this.distanceDb(task.soundAt(setting)) - this.distanceDb(task.soundAt(next));
          // Neighbouring steps are heard one straight after the other, which is easier.
          if (gainDb + this.draws.normal(JUDGEMENT_DB / 3) <= 0) {
            move(control, setting[control]);
            break;
          }
          [setting, moved] = [next, true];
        }
        if (moved) break;
      }
    }
    return setting;
  }

  private async choose({ sounds, forced, step }: Task<'choose'>): Promise<Answer<'choose'>> {
    const worth = async (sound: Sound) =>
      this.liking(sound) +
      (step.type === 'preference' ? WORDS_WORTH_DB * (await this.wordsShare(sound)) : 0);
    const lead = (await worth(sounds[0])) - (await worth(sounds[1]));
    if (!forced && Math.abs(lead) < JUDGEMENT_DB / 3) return 'neither';
    return lead > 0 ? 'first' : 'second';
  }

  private async rate({ reference, sounds }: Task<'rate'>): Promise<number[]> {
    const words = await this.wordsShare(reference);
    const curve = curveOf(this.core, reference.fitting ?? NO_AIDS);
    const ratings = [];
    for (const sound of sounds) {
      const lostDb = WORDS_WORTH_DB * Math.abs(words - (await this.wordsShare(sound)));
      const rating = 100 - RATING.perDb * (lostDb + this.distanceDb(sound, curve));
      ratings.push(
        Math.min(100, Math.max(0, Math.round(rating + this.draws.normal(RATING.noise)))),
      );
    }
    return ratings;
  }

  private reply(question: Question): Reply {
    if (question.type === 'text') return 'simulated';
    if (question.type === 'choice') {
      const chosen = this.draws.shuffled(question.options).slice(0, 1);
      return question.multiple ? chosen : chosen.join();
    }
    const { min = Math.min(0, (question.max ?? 100) - 1), max = min + 100 } = question;
    return min + this.draws.below(Math.floor(max - min) + 1);
  }

  private async triplet({ sound, practice }: Task<'digits'>): Promise<string> {
    const share = practice ? 1 : 1 - (1 - (await this.wordsShare(sound))) ** TRIES_AT_A_DIGIT;
    const said = sound.material.kind === 'digits' ? sound.material.digits : [];
    return said.map((digit) => (this.chance(share) ? digit : this.draws.below(10))).join('');
  }

  async answer(task: Task): Promise<Answer> {
    switch (task.kind) {
      case 'consent':
      case 'instruction':
        return true;
      case 'enrol':
        throw new Error('Only the server can enrol a listener.');
      case 'optimise':
        return this.predictions.optimised(task.method, task.listener, task.scene);
      case 'removeAids':
        return 'none';
      case 'audiogram':
        return this.own;
      case 'questionnaire':
        return task.questions.map((question) => this.reply(question));
      case 'level':
        return { trimDb: TRIM_DB.start, comfortable: true };
      case 'headphones': {
        const { material } = task.sound;
        const heard = material.kind === 'huggins' && this.chance(HUGGINS_RIGHT);
        return heard ? material.target : 1 + this.draws.below(3);
      }
      case 'adjust':
        return this.adjust(task);
      case 'choose':
        return this.choose(task);
      case 'digits':
        return this.triplet(task);
      case 'sentence': {
        const share = await this.wordsShare(task.sound);
        return task.said
          .split(/\s+/)
          .filter(() => this.chance(share))
          .join(' ');
      }
      case 'rate':
        return this.rate(task);
    }
  }
}
