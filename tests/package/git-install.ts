// `npm run test:git` installs the last commit from its git URL. That compiles the core afresh, which
// is too slow for `npm test`.
import { pathToFileURL } from 'node:url';
import { emptyFolder, install, run, testCommands } from './support.ts';

const folder = emptyFolder();
const commit = run('.', 'git', 'rev-parse', 'HEAD').trim();
install(folder, `git+${pathToFileURL('.').href}#${commit}`);
testCommands(folder);
