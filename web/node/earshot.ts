#!/usr/bin/env node
import { Command } from 'commander';
import { InputError } from '../formats/input-error.ts';
import { loadCore } from './assets.ts';
import { addBatch } from './commands/batch.ts';
import { addCalibrate } from './commands/calibrate.ts';
import { addFit } from './commands/fit.ts';
import { addListener } from './commands/listener.ts';
import { addProcess } from './commands/process.ts';
import { addScore } from './commands/score.ts';
import { addServe } from './commands/serve.ts';
import { addTrial } from './commands/trial.ts';

const COMMANDS = [
  addServe,
  addListener,
  addProcess,
  addScore,
  addBatch,
  addCalibrate,
  addFit,
  addTrial,
];

const program = new Command('earshot')
  .description('Hearing loss and hearing aids: simulate, fit and predict.')
  .showSuggestionAfterError(false);

try {
  const core = await loadCore();
  for (const add of COMMANDS) add(program, core);
  await program.parseAsync();
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error(error instanceof InputError ? `earshot: ${message}` : `earshot failed: ${message}`);
  process.exitCode = 1;
}
