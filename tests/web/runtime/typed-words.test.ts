import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scoreWords } from '../../../web/runtime/typed-words.ts';

test('case, punctuation, order and numerals do not count against an answer', () => {
  assert.deepEqual(
    scoreWords('Five ships sailed past the cliffs.', 'CLIFFS, the 5 ships… sailed past!'),
    { right: 6, total: 6 },
  );
});

test('a typed word counts once', () => {
  assert.deepEqual(scoreWords('The fox saw the hedge.', 'the box'), { right: 1, total: 5 });
  assert.deepEqual(scoreWords('The fox.', ''), { right: 0, total: 2 });
});
