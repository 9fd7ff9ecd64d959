// The built command line, in a folder of its own.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { after } from 'node:test';
import { writeWav } from '../../../web/node/audio/file.ts';
import type { Audio } from '../../../web/runtime/audio.ts';

export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'earshot-'));
  after(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    return join(folder, name);
  };
  return {
    path,
    run: (line: string) =>
      spawnSync(resolve('dist/node/earshot.js'), line.split(' '), {
        cwd: folder,
        encoding: 'utf8',
      }),
    put: (name: string, audio: Audio) => writeWav(path(name), audio),
    write: (name: string, content: string | Uint8Array) => writeFileSync(path(name), content),
    read: (name: string) => readFileSync(path(name), 'utf8'),
  };
}
