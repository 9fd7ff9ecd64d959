// Installs the npm packages when the lock file has changed. It can therefore import none of them.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const stamp = 'node_modules/.installed-lock.json';
const lock = readFileSync('package-lock.json', 'utf8');
if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lock) {
  console.error('▸ Installing npm packages');
  execSync('npm ci --include=dev --loglevel=error', { stdio: ['ignore', 2, 2] });
  writeFileSync(stamp, lock);
}
