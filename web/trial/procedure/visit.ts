// One participant's way through a study: what is known of them so far, and what the steps share.
import type { GainCap } from '#core';
import type { Fitting } from '../../formats/fitting.ts';
import type { Listener } from '../../formats/listener.ts';
import { CURVE_HZ, type Row } from '../../formats/trial/result.ts';
import type { FittingSpec, Order, Step } from '../../formats/trial/steps.ts';
import type { Study } from '../../formats/trial/study.ts';
import type { Core } from '../../runtime/core.ts';
import { listenerOf } from '../../runtime/hearing.ts';
import { findRow, prescribe, presetNamed } from '../../runtime/tables.ts';
import { type Aid, type Material, sceneOf, type Sound } from '../sound/material.ts';
import { Draws, inOrder, seedOf } from './random.ts';
import type { Answer, Asking, Task, TaskFields, TaskKind } from './tasks.ts';

/** For people whose audiogram is not known: compression for a mild, sloping loss. */
const GENERIC = { method: 'camfit', listener: 'N2' };
/** What chosen gains are set against, where they did not start from a method of their own. */
export const USUAL_PRESCRIPTION = 'nal-r';

const NO_GAIN = { frequenciesHz: [1000], gainsDb: [0] };
export const NO_AIDS: Fitting = { left: NO_GAIN, right: NO_GAIN };

export function curveOf(core: Core, { left, right }: Fitting): number[] {
  return [left, right].flatMap(({ frequenciesHz, gainsDb }) =>
    CURVE_HZ.map((hz) => Math.round(10 * core.curveAt(frequenciesHz, gainsDb, hz)) / 10),
  );
}

export function isMethod(core: Core, spec: FittingSpec): boolean {
  const methods = [...core.prescriptionNames(), ...core.objectiveNames()];
  return typeof spec === 'string' && findRow(methods, spec) >= 0;
}

export class Visit {
  /** Noted since they were last taken. */
  readonly rows: Row[] = [];
  readonly fittings = new Map<string, Fitting>();
  readonly heardSentences = new Set<string>();
  readonly loss?: Listener;
  /** Whom prescriptions are for. */
  listener?: Listener;
  seed = 0;
  /** Of every counterbalancing square. */
  row = 0;
  /** The level step sets these three, and no sound comes before it. */
  caps: [GainCap, GainCap];
  volumeDb = 0;
  comfortable?: Sound;

  step: Step;
  draws = new Draws(0);
  readonly core: Core;
  readonly study: Study;
  private readonly aids = new Map<string, Aid>();

  constructor(core: Core, study: Study, first: Step) {
    this.core = core;
    this.study = study;
    const { simulatedLoss, maxGainDb } = study;
    this.listener = this.loss = simulatedLoss
      ? listenerOf(core, { listener: simulatedLoss })
      : undefined;
    const cap = { mostGainDb: maxGainDb, mostSpeechGainDb: maxGainDb, mostOutputDbSpl: 140 };
    this.caps = [cap, cap];
    this.step = first;
  }

  /** A step's draws depend on its id alone, so adding a step leaves the others as they were. */
  begin(step: Step): void {
    this.step = step;
    this.draws = new Draws(seedOf(this.seed, step.id));
  }

  *ask<Kind extends TaskKind>(kind: Kind, fields: TaskFields<Kind>): Asking<Answer<Kind>> {
    return yield { kind, step: this.step, ...fields } as Task;
  }

  note(row: Omit<Row, 'step'>): void {
    this.rows.push({ step: this.step.id, ...row });
  }

  ordered<Item>(items: Item[], order: Order): Item[] {
    return inOrder(items, order, this.row, this.draws);
  }

  *fitting(spec: FittingSpec): Asking<Fitting> {
    const { core } = this;
    if (typeof spec !== 'string') return spec;
    const known = spec === 'none' ? NO_AIDS : this.fittings.get(spec);
    if (known) return known;
    const generic = presetNamed(core, GENERIC.listener);
    if (spec === 'generic') return prescribe(core, GENERIC.method, generic);
    const listener = this.listener ?? generic;
    if (findRow(core.prescriptionNames(), spec) >= 0) return prescribe(core, spec, listener);
    const scene = sceneOf(this.study, this.study.dhaspScene);
    const optimised = yield* this.ask('optimise', { method: spec.toLowerCase(), listener, scene });
    this.fittings.set(spec, optimised);
    return optimised;
  }

  capped(fitting: Fitting): Fitting {
    const { core, caps } = this;
    const { left, right, lowering } = fitting;
    return { left: core.capped(left, caps[0]), right: core.capped(right, caps[1]), lowering };
  }

  /** The columns that record a fitting as it is heard. */
  fittingRow(wanted: Fitting): Pick<Row, 'response' | 'value'> {
    const heard = this.capped(wanted);
    const [before, after] = [curveOf(this.core, wanted), curveOf(this.core, heard)];
    const changed = before.some((db, i) => Math.abs(db - (after[i] ?? db)) > 0.5);
    return { response: JSON.stringify(heard), value: Number(changed) };
  }

  *condition(name: string): Asking<Aid> {
    const known = this.aids.get(name);
    if (known) return known;
    const {
      fitting: spec = 'none',
      denoiser = 'none',
      lowering,
    } = this.study.conditions[name] ?? {};
    const gains = yield* this.fitting(spec);
    const fitting = { ...gains, lowering: lowering ?? gains.lowering };
    const worn = spec !== 'none' || denoiser !== 'none' || lowering;
    const aid = { fitting: worn ? fitting : undefined, denoiser };
    this.note({ kind: 'condition', condition: name, ...this.fittingRow(fitting) });
    this.aids.set(name, aid);
    return aid;
  }

  /** Every sound of the study is made here, so none escapes the cap. */
  sound(material: Material, { fitting, denoiser }: Aid = {}): Sound {
    const { loss, volumeDb, caps } = this;
    // If the level was set through an aid that turns sound down, no aid at all can be too loud.
    const aid = fitting ?? (caps.some((cap) => cap.mostSpeechGainDb < 0) ? NO_AIDS : undefined);
    return { material, loss, volumeDb, denoiser, fitting: aid && this.capped(aid) };
  }

  scene(name: string): Extract<Material, { kind: 'scene' }> {
    return { kind: 'scene', scene: sceneOf(this.study, name) };
  }
}
