// Seeded draws and counterbalancing. They are the same in every browser, so a run can be replayed.
import type { Order } from '../../formats/trial/steps.ts';

/** FNV-1a. */
export function seedOf(...parts: (string | number)[]): number {
  let hash = 0x811c9dc5;
  for (const character of parts.join(' '))
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return hash >>> 0;
}

export class Draws {
  private state: number;

  constructor(state: number) {
    this.state = state;
  }

  /** A counter through MurmurHash3's finaliser. */
  seed(): number {
    let x = (this.state = (this.state + 0x9e3779b9) | 0);
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (x ^ (x >>> 16)) >>> 0;
  }

  /** From 0 up to 1. */
  uniform(): number {
    return this.seed() / 2 ** 32;
  }

  below(count: number): number {
    return Math.floor(count * this.uniform());
  }

  normal(deviation: number): number {
    const radius = Math.sqrt(-2 * Math.log(1 - this.uniform()));
    return deviation * radius * Math.cos(2 * Math.PI * this.uniform());
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}

/**
 * A row of a Williams square: over n rows, or 2n where n is odd, each item comes equally often in
 * each place, and equally often after each other item.
 */
export function balanced<Item>(items: readonly Item[], row: number): Item[] {
  const n = items.length;
  const ordered = items.flatMap((_, place) => {
    const index = ((place % 2 === 1 ? (place + 1) / 2 : n - place / 2) + row) % n;
    return items.slice(index, index + 1);
  });
  return n % 2 === 1 && Math.floor(row / n) % 2 === 1 ? ordered.reverse() : ordered;
}

export function inOrder<Item>(items: Item[], order: Order, row: number, draws: Draws): Item[] {
  if (order === 'fixed') return items;
  return order === 'random' ? draws.shuffled(items) : balanced(items, row);
}
