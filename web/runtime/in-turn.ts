let queue: Promise<unknown> = Promise.resolve();

/** ONNX Runtime takes one call at a time on a thread, so work that uses it must not interleave. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}
