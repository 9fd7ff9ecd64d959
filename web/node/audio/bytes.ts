import { readSync } from 'node:fs';

/** A file's content. `read` gives fewer bytes at the end, and they last until its next call. */
export interface Bytes {
  length: number;
  read(start: number, count: number): Buffer;
}

/** Headers are read a few bytes at a time, so each read from the disk takes at least this. */
const leastReadBytes = 65536;

export function bytesOfFile(fd: number, length: number): Bytes {
  let buffer = Buffer.alloc(leastReadBytes);
  let [from, to] = [0, 0];
  return {
    length,
    read(start, count) {
      if (start < from || Math.min(start + count, length) > to) {
        if (buffer.length < count) buffer = Buffer.alloc(count);
        from = start;
        to = start + readSync(fd, buffer, 0, Math.max(count, leastReadBytes), start);
      }
      return buffer.subarray(start - from, Math.min(start + count, to) - from);
    },
  };
}

export function bytesFrom(bytes: Bytes, first: number): Bytes {
  return {
    length: Math.max(0, bytes.length - first),
    read: (start, count) => bytes.read(first + start, count),
  };
}
