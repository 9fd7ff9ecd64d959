// npm runs this after it has cloned Earshot and installed its packages, to install it from a git
// URL. It also runs it for `npm ci`, `npm pack` and `npx earshot` in a checkout, where it does nothing.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (process.env.INIT_CWD !== process.cwd() && !existsSync('dist'))
  execSync('node scripts/build.ts', { stdio: ['ignore', 2, 2] });
