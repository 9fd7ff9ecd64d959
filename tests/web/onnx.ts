// Tiny ONNX models for the tests, written field by field after onnx.proto.
import { PbfWriter } from 'pbf';

type Fields = [number, string | number | Fields][];
type Shape = (number | string)[];

function write(fields: Fields, out: PbfWriter): void {
  for (const [tag, value] of fields) {
    if (typeof value === 'string') out.writeStringField(tag, value);
    else if (typeof value === 'number') out.writeVarintField(tag, value);
    else out.writeMessage(tag, write, value);
  }
}

const tensor = (name: string, shape?: Shape): Fields => {
  const dimensions = shape?.map((size): Fields[0] => [
    1,
    [[typeof size === 'number' ? 1 : 2, size]],
  ]);
  return [
    [1, name],
    [2, [[1, [[1, 1], ...(dimensions ? [[2, dimensions] as Fields[0]] : [])]]]],
  ];
};

/** A waveform model whose output is one operator on its input: `Sub` is silence, `Div` NaN or 1. */
export function waveformModel({
  operator = 'Max',
  shape = [1, 1, 'time'],
  output = 'enhanced',
  metadata = { rate: '16000', hop: '80', delay: '0' },
}: {
  operator?: string;
  shape?: Shape;
  output?: string;
  metadata?: Record<string, string>;
} = {}): Buffer {
  const inputs = operator === 'ReduceMax' ? ['audio'] : ['audio', 'audio'];
  const graph: Fields = [
    [1, [...inputs.map((name): Fields[0] => [1, name]), [2, output], [4, operator]]],
    [
      1,
      [
        [1, 'state'],
        [2, 'next_state'],
        [4, 'Identity'],
      ],
    ],
    [2, 'test'],
    [11, tensor('audio', shape)],
    [11, tensor('state', [1])],
    [12, tensor(output)],
    [12, tensor('next_state')],
  ];
  return modelOf(graph, metadata);
}

/** A learned predictor whose `words` are the greatest value in one feature. */
export function predictorModel(feature: string): Buffer {
  const graph: Fields = [
    [
      1,
      [
        [1, feature],
        [2, 'words'],
        [4, 'ReduceMax'],
      ],
    ],
    [2, 'test'],
    [11, tensor(feature)],
    [12, tensor('words')],
  ];
  return modelOf(graph, { piece_seconds: '10' });
}

function modelOf(graph: Fields, metadata: Record<string, string>): Buffer {
  const entries = Object.entries(metadata).map(([key, value]): Fields[0] => [
    14,
    [
      [1, key],
      [2, value],
    ],
  ]);
  const out = new PbfWriter();
  write([[1, 8], [7, graph], [8, [[2, 17]]], ...entries], out);
  return Buffer.from(out.finish());
}
