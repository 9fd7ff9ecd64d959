// A study as a JATOS archive: one component, which is the participant's page.
import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { POLICY_TAG } from '../content-policy.ts';
import { builtPath, participantFiles } from './files.ts';
import type { LoadedStudy } from './study-file.ts';

/** The same for the same study, so that JATOS offers to replace it rather than add a second. */
function uuidOf(digest: string, part: string): string {
  const hex = hash('sha256', `${digest} ${part}`);
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

function properties({ published, completion }: LoadedStudy, dirName: string) {
  const { digest, study } = published;
  const entry = (part: string, title: string) => {
    return { uuid: uuidOf(digest, part), title, comments: '', jsonData: null };
  };
  return {
    version: '3',
    data: {
      // JATOS takes no markup in a title.
      ...entry('study', study.title.replace(/[<>&]/g, ' ')),
      description: 'Made by Earshot.',
      dirName,
      groupStudy: false,
      linearStudy: false,
      allowPreview: false,
      jsonData: JSON.stringify({ completion }),
      componentList: [
        { ...entry('page', 'Study'), htmlFilePath: 'index.html', reloadable: true, active: true },
      ],
      batchList: [
        {
          ...entry('batch', 'Default'),
          active: true,
          maxActiveMembers: null,
          maxTotalMembers: null,
          maxTotalWorkers: null,
          allowedWorkerTypes: ['Jatos', 'PersonalSingle', 'PersonalMultiple', 'GeneralSingle'],
        },
      ],
    },
  };
}

export async function jatosArchive(loaded: LoadedStudy): Promise<Uint8Array> {
  const { published, own } = loaded;
  const dirName = `earshot_${published.digest.slice(0, 12)}`;
  const options = { level: 0, useWebWorkers: false, dataDescriptor: false };
  const zip = new ZipWriter(new Uint8ArrayWriter(), options);
  const add = (name: string, content: string | Buffer) =>
    zip.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));

  await add(`${dirName}.jas`, JSON.stringify(properties(loaded, dirName), null, 2));
  await add(`${dirName}/study.json`, JSON.stringify(published));
  for (const file of participantFiles(published)) {
    const bytes = await readFile(builtPath(file));
    // jatos.js runs its plug-ins as inline scripts, which the page's policy would refuse.
    const withJatos = () =>
      String(bytes)
        .replace(POLICY_TAG, '')
        .replace('<script', '<script src="jatos.js"></script><script');
    await add(`${dirName}/${file}`, file === 'index.html' ? withJatos() : bytes);
  }
  for (const [url, bytes] of own) await add(`${dirName}/${url}`, bytes);
  return zip.close();
}
