// Runs a Python module beside the reference implementations: node scripts/python.ts MODULE [ARGUMENTS]
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './lib/shell.ts';
import { pythonEnvironment } from './lib/toolchain.ts';

// A module with large needs of its own lists them beside itself, and gets its own environment.
const [, , module = ''] = process.argv;
const own = `${module.replaceAll('.', '/')}-requirements.txt`;
// pyclarity's own requirements would bring PyTorch, which its evaluators do not use.
const bin = existsSync(own)
  ? pythonEnvironment(module, [['-r', own]])
  : pythonEnvironment('compare', [
      ['-r', 'scripts/compare/requirements.txt'],
      ['--no-deps', 'pyclarity==0.9.0'],
    ]);
// Both sides are timed on one core.
Object.assign(process.env, { OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' });
run([join(bin, 'python'), '-m', ...process.argv.slice(2)]);
