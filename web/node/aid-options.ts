// The options that shape a fitting, shared by `fit` and `process`.
import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  type Fitting,
  HUBER_SETTINGS,
  type Lowering,
  LOWERING_KINDS,
  loweringSchema,
  type Speed,
  SPEEDS,
  withSpeed,
} from '../formats/fitting.ts';
import type { Listener } from '../formats/listener.ts';
import { checked } from '../formats/schema.ts';
import type { Core } from '../runtime/core.ts';
import { deadEars, findRow } from '../runtime/tables.ts';
import { type FitOptions, fitWith, methodNames } from './fitter.ts';
import { numberFrom, readArgument } from './options.ts';
import { note } from './output.ts';

export interface AidOptions {
  speed?: Speed;
  lowering?: Lowering;
  maxOutput?: number;
}

function parseLowering(text: string): Lowering {
  const [kind, cutoffHz, ratio] = text.split(':');
  const preset = HUBER_SETTINGS[Number(/^huber-(\d)$/.exec(text)?.[1]) - 1];
  try {
    return (
      preset ??
      checked(
        loweringSchema,
        { kind, cutoffHz: Number(cutoffHz ?? 3000), ratio: Number(ratio ?? 2) },
        'Lowering',
      )
    );
  } catch (error) {
    throw new InvalidArgumentError(`${(error as Error).message}.`);
  }
}

export function aidHelp(core: Core): string {
  return `a fitting or gain table file, or one of ${methodNames(core).join(', ')}`;
}

export function addAidOptions(command: Command): Command {
  return command
    .addOption(new Option('--speed <speed>', 'of compression').choices(Object.keys(SPEEDS)))
    .option(
      '--lowering <kind[:Hz[:ratio]]>',
      `frequency lowering: ${LOWERING_KINDS.join(', ')}, or huber-1 to huber-5`,
      parseLowering,
    )
    .option('--max-output <dB>', "the aid's maximum output in dB SPL", numberFrom(70, 140));
}

/** `aid` names a method or a file. */
export async function fittingFrom(
  core: Core,
  aid: string,
  listener: Listener,
  options: AidOptions & FitOptions,
): Promise<Fitting> {
  const { speed, lowering, maxOutput } = options;
  let fitting: Fitting;
  if (findRow(methodNames(core), aid) >= 0) {
    fitting = await fitWith(core, aid, listener, options);
    for (const ear of deadEars(core, listener))
      note(`the ${ear} ear has too little hearing for an aid to make speech clear.`);
  } else {
    const { readFitting } = await import('../formats/fitting-file.ts');
    fitting = await readArgument(aid, 'a method', methodNames(core), readFitting);
  }
  if (speed) fitting = withSpeed(fitting, speed);
  const limit = maxOutput === undefined ? {} : { maxOutputDbSpl: maxOutput };
  return {
    ...fitting,
    left: { ...fitting.left, ...limit },
    right: { ...fitting.right, ...limit },
    ...(lowering && { lowering }),
  };
}
