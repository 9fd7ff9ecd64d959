// Typing, pasting or choosing an audiogram. Each way ends as a file, for the one importer.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FoundAudiogram } from '../../formats/audiograms/read.ts';
import type { Audiogram, Listener } from '../../formats/listener.ts';
import { text } from '../text.ts';
import { FileButton, Select, Table, Tick } from './controls.tsx';

/** The importer's words for the typed columns; these are never translated. */
const HEADINGS = ['Hz', 'Right air', 'Left air', 'Right bone', 'Left bone'];
const TYPED_HZ = [125, 250, 500, 750, 1000, 1500, 2000, 3000, 4000, 6000, 8000];

interface Props {
  /** The thresholds that the cells start with. */
  own?: Listener;
  /** Where typed cells are kept. */
  draft: Map<string, string>;
  /** What the importer found, if it was more than one. */
  found: FoundAudiogram[];
  onFile: (file: Blob) => void;
  onChoice: (chosen: FoundAudiogram) => void;
  onProblem: (message: string) => void;
}

/** The air and bone cells of an ear at one frequency. */
function cellsOf(ear: Audiogram | undefined, hz: number): [string, string] {
  const index = ear?.frequenciesHz.indexOf(hz) ?? -1;
  const [level, gap] = [ear?.levelsDbHl[index], ear?.airBoneGapsDb?.[index]];
  if (level === undefined) return ['', ''];
  return [
    `${level}${ear?.noResponseHz?.includes(hz) ? ' NR' : ''}`,
    gap === undefined ? '' : String(Math.round(10 * (level - gap)) / 10),
  ];
}

function Typed({ own, draft, onFile, onProblem }: Props): JSX.Element {
  const frequencies = [
    ...new Set([
      ...TYPED_HZ,
      ...(own?.right.frequenciesHz ?? []),
      ...(own?.left.frequenciesHz ?? []),
    ]),
  ].sort((a, b) => a - b);
  const [withBone, setWithBone] = useState(
    !!(own?.right.airBoneGapsDb ?? own?.left.airBoneGapsDb) ||
      [...draft].some(([key, cell]) => cell && key.endsWith('bone')),
  );
  const columns = text.entry.columns.slice(0, withBone ? 4 : 2);
  const submit = (event: Event) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const rows = frequencies
      .map((hz) => [hz, ...(form.getAll(String(hz)) as string[]).map((cell) => cell.trim())])
      .filter((row) => row.slice(1).some(Boolean));
    if (rows.length === 0) onProblem(text.entry.nothing);
    else
      onFile(
        new Blob([
          [HEADINGS.slice(0, columns.length + 1), ...rows].map((row) => row.join('\t')).join('\n'),
        ]),
      );
  };
  const rows = frequencies.map((hz) => {
    const [[rightAir, rightBone], [leftAir, leftBone]] = [
      cellsOf(own?.right, hz),
      cellsOf(own?.left, hz),
    ];
    const values = [rightAir, leftAir, rightBone, leftBone];
    return [
      text.unit.plain(hz),
      ...columns.map((column, i) => (
        <input
          key={column}
          name={String(hz)}
          defaultValue={draft.get(`${hz} ${HEADINGS[i + 1]}`) ?? values[i]}
          onInput={(event) => draft.set(`${hz} ${HEADINGS[i + 1]}`, event.currentTarget.value)}
          autocomplete="off"
          maxLength={12}
          aria-label={text.entry.cell(column, text.unit.hz(hz))}
        />
      )),
    ];
  });
  return (
    <form onSubmit={submit} class="stack">
      <h3>{text.entry.typeIt}</h3>
      <p class="hint">{text.entry.how}</p>
      <Table columns={[text.entry.hz, ...columns]} rows={rows} />
      <Tick label={text.entry.bone} value={withBone} onChange={setWithBone} />
      <button class="primary">{text.entry.use}</button>
    </form>
  );
}

function Brought({ onFile }: Props): JSX.Element {
  const [pasted, setPasted] = useState('');
  return (
    <div class="stack">
      <h3>{text.entry.bringIt}</h3>
      <FileButton label={text.entry.file} onFile={onFile} />
      <p class="hint">{text.entry.formats}</p>
      <label class="field">
        {text.entry.paste}
        <textarea
          rows={5}
          value={pasted}
          onInput={(event) => setPasted(event.currentTarget.value)}
        />
      </label>
      <button onClick={() => onFile(new Blob([pasted]))}>{text.entry.usePasted}</button>
    </div>
  );
}

function Choice({ found, onChoice }: Props): JSX.Element {
  const [index, setIndex] = useState('0');
  const chosen = found[Number(index)];
  return (
    <div class="stack">
      <Select
        label={text.entry.several}
        value={index}
        onChange={setIndex}
        names={Object.fromEntries(found.map(({ label }, i) => [i, label]))}
      />
      <button class="primary" onClick={() => chosen && onChoice(chosen)}>
        {text.entry.useChosen}
      </button>
    </div>
  );
}

export function AudiogramForm(props: Props): JSX.Element {
  if (props.found.length > 0) return <Choice {...props} />;
  return (
    <div class="columns">
      <Typed {...props} />
      <Brought {...props} />
    </div>
  );
}
