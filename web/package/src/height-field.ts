// An error cannot pass through WebAssembly's frames, so one from the user's height function is kept until they return.

import type { Pool, WaterOptions } from './options.js';
import type { Failure } from './results.js';

/** A body's failure as WebAssembly reports it. `thrown` is a place in the list below. */
export interface RawFailure {
  index: number;
  message: string;
  thrown: number | null;
}

const thrown: unknown[] = [];

function guard<T>(ask: (x: number, z: number, time: number) => T): typeof ask {
  if (typeof ask !== 'function') return ask;
  return (x, z, time) => {
    try {
      return ask(x, z, time);
    } catch (cause) {
      const place: unknown = thrown.push(cause) - 1;
      throw place;
    }
  };
}

/** The same options, with functions that keep what the user's throw, and throw its place in the list. */
export function guarded(options: WaterOptions): WaterOptions {
  const [field, pools] = [options?.heightField, options?.pools];
  if (field) {
    const [height, velocity] = [guard(field.height), field.velocity && guard(field.velocity)];
    options = { ...options, heightField: { ...field, height, velocity } };
  }
  return Array.isArray(pools)
    ? { ...options, pools: pools.map((pool: Pool) => ({ ...pool, water: guarded(pool?.water) })) }
    : options;
}

function explained(cause: unknown): { message: string; cause: unknown } {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return { message: `the height function threw: ${reason}`, cause };
}

/** Takes a step, and gives each body that fails in it whatever the height function threw for that body. */
export function failuresIn(step: () => RawFailure[]): Failure[] {
  const earlier = thrown.length;
  try {
    return step().map(({ index, message, thrown: place }) =>
      place === null ? { index, message } : { index, ...explained(thrown[place]) },
    );
  } finally {
    thrown.length = earlier;
  }
}

/** Does some work, and then throws the first error that a height function threw during it. */
export function rethrowing<T>(work: () => T): T {
  const earlier = thrown.length;
  const rethrow = (): void => {
    if (thrown.length === earlier) return;
    const { message, cause } = explained(thrown.splice(earlier)[0]);
    throw new Error(message, { cause });
  };
  try {
    return work();
  } finally {
    rethrow();
  }
}
