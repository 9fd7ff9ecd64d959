import type { Command } from 'commander';
import type { Core } from '../../runtime/core.ts';
import { gradeOf } from '../../runtime/tables.ts';
import { listenerFrom, listenerHelp, pickOption } from '../options.ts';
import { printJson, printTable } from '../output.ts';

export function addListener(program: Command, core: Core): void {
  program
    .command('listener')
    .description("print a listener's audiogram")
    .argument('<listener>', listenerHelp(core))
    .addOption(pickOption())
    .option('--json', 'print it as a file that --listener reads')
    .action(async (name: string, { pick, json }: { pick?: number; json?: boolean }) => {
      const listener = await listenerFrom(core, { listener: name, pick });
      if (json) return printJson({ version: 1, ...listener });
      for (const side of ['right', 'left'] as const) {
        const { frequenciesHz, levelsDbHl, airBoneGapsDb } = listener[side];
        console.log(`${side} ear`);
        printTable([
          ['  Hz', frequenciesHz],
          ['  threshold, dB HL', levelsDbHl],
        ]);
        if (airBoneGapsDb) printTable([['  air-bone gap, dB', airBoneGapsDb]]);
      }
      console.log(`WHO grade: ${gradeOf(core, listener)}`);
    });
}
