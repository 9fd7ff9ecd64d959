// Any value that the formats accept, for the property tests and the soak.
import * as fc from 'fast-check';
import {
  type EarFitting,
  type Fitting,
  LEAST_GAIN_DB,
  LOWERING_KINDS,
  LOWERING_RANGES,
  MOST_GAIN_DB,
  MOST_STEP_DB,
} from '../../web/formats/fitting.ts';
import {
  type Audiogram,
  LEAST_DB_HL,
  type Listener,
  MOST_DB_HL,
} from '../../web/formats/listener.ts';
import {
  RANGES,
  SETTING_SCHEMAS,
  type SettingName,
  type Settings,
} from '../../web/formats/settings.ts';
import { core } from './support.ts';

/** The same cases every time. SEED picks others, and RUNS multiplies their number. */
export const seeded = (runs: number) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: runs * Number(process.env.RUNS ?? 1),
  includeErrorInReport: true,
});

/** In tenths, and often at an end. `fc.double` would give mostly numbers near zero. */
const within = (least: number, most: number) =>
  fc.oneof(
    {
      weight: 3,
      arbitrary: fc.noBias(fc.integer({ min: 10 * least, max: 10 * most })).map((n) => n / 10),
    },
    { weight: 1, arbitrary: fc.constantFrom(least, most) },
  );
const ranged = (name: keyof typeof RANGES) => within(RANGES[name][0], RANGES[name][1]);
const plain = { noNullPrototype: true };

/** A value for each of some frequencies, which may be very close together. */
function curve<Point>(point: fc.Arbitrary<Point>) {
  const hz = within(0, 10).map((octaves) => Math.min(Math.round(20 * 2 ** octaves), 20000));
  return fc
    .uniqueArray(fc.tuple(hz, point), { minLength: 1, maxLength: 12, selector: ([at]) => at })
    .map((pairs) => pairs.toSorted(([a], [b]) => a - b))
    .map((pairs) => ({
      frequenciesHz: pairs.map(([at]) => at),
      points: pairs.map(([, one]) => one),
    }));
}

const audiogram = fc
  .tuple(
    curve(fc.tuple(within(LEAST_DB_HL, MOST_DB_HL), within(0, MOST_DB_HL - LEAST_DB_HL))),
    fc.boolean(),
  )
  .map(([{ frequenciesHz, points }, conductive]): Audiogram => ({
    frequenciesHz,
    levelsDbHl: points.map(([level]) => level),
    ...(conductive && { airBoneGapsDb: points.map(([, gap]) => gap) }),
  }));
export const listener: fc.Arbitrary<Listener> = fc.record(
  { left: audiogram, right: audiogram },
  plain,
);

const step = within(-MOST_STEP_DB, MOST_STEP_DB);
const gainDb = (db: number) => Math.min(Math.max(db, LEAST_GAIN_DB), MOST_GAIN_DB);
const earFitting = fc
  .tuple(
    curve(fc.tuple(within(LEAST_GAIN_DB, MOST_GAIN_DB), step, step, within(25, 50))),
    fc.option(fc.record({ attackMs: within(1, 5000), releaseMs: within(5, 20000) }), { freq: 2 }),
    fc.option(within(70, 140), { freq: 2 }),
  )
  .map(([{ frequenciesHz, points }, times, maxOutputDbSpl]): EarFitting => ({
    frequenciesHz,
    gainsDb: points.map(([db]) => db),
    ...(maxOutputDbSpl && { maxOutputDbSpl }),
    ...(times && {
      compression: {
        softGainsDb: points.map(([db, soft]) => gainDb(db + soft)),
        loudGainsDb: points.map(([db, , loud]) => gainDb(db + loud)),
        thresholdsDbSpl: points.map(([, , , threshold]) => threshold),
        ...times,
      },
    }),
  }));
export const fitting: fc.Arbitrary<Fitting> = fc.record(
  { left: earFitting, right: earFitting },
  plain,
);

const any = <Choice>({ options }: { options: readonly Choice[] }) =>
  fc.noBias(fc.constantFrom(...options));
const fittingChoice = fc.oneof(
  any({ options: core.prescriptionNames() }),
  fitting.map((gains) => ({ origin: 'imported' as const, gains })),
);
const schemas = SETTING_SCHEMAS;

/** The type makes sure that no setting is left out. */
const SETTINGS: { [Key in SettingName]: fc.Arbitrary<Settings[Key]> } = {
  mode: any(schemas.mode),
  levelMatched: fc.boolean(),
  listener: fc.oneof(any({ options: core.presetNames() }), listener),
  tinnitus: any(schemas.tinnitus),
  tinnitusEar: any(schemas.tinnitusEar),
  tinnitusHz: ranged('tinnitusHz'),
  tinnitusDbSpl: ranged('tinnitusDbSpl'),
  scene: any(schemas.scene),
  voice: any(schemas.voice),
  noise: any(schemas.noise),
  levelDbSpl: ranged('levelDbSpl'),
  snrDb: within(-45, 60),
  distanceM: ranged('distanceM'),
  azimuthDegrees: ranged('azimuthDegrees'),
  reverbSeconds: ranged('reverbSeconds'),
  device: fc.noBias(fc.constantFrom('aids', 'aids', 'aids', 'implants')),
  remoteMicrophone: fc.boolean(),
  denoiser: any(schemas.denoiser),
  strengthDb: ranged('strengthDb'),
  backend: any(schemas.backend),
  slot: any(schemas.slot),
  fittingA: fittingChoice,
  fittingB: fittingChoice,
  speed: any(schemas.speed),
  lowering: fc.option(
    fc.record(
      {
        kind: any({ options: LOWERING_KINDS }),
        cutoffHz: within(...LOWERING_RANGES.cutoffHz),
        ratio: within(...LOWERING_RANGES.ratio),
      },
      plain,
    ),
    { freq: 2 },
  ),
  maxOutputDbSpl: fc.option(ranged('maxOutputDbSpl'), { freq: 2 }),
};

export const settings: fc.Arbitrary<Settings> = fc.record(SETTINGS, plain);

/** A few settings at once, as from a control, a preset scene or the tour. */
export const change: fc.Arbitrary<Partial<Settings>> = fc
  .tuple(
    settings,
    fc.noBias(
      fc.shuffledSubarray(Object.keys(SETTINGS) as SettingName[], { minLength: 1, maxLength: 4 }),
    ),
  )
  .map(([all, names]) => Object.fromEntries(names.map((name) => [name, all[name]])));
