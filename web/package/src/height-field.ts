// An error cannot pass through WebAssembly's frames, so one from the user's height function is kept until they return.

import type { WaterOptions } from './options.js';

let thrown: Error | undefined;

/** The same options, with a height function that gives NaN where the user's throws. */
export function guarded(options: WaterOptions): WaterOptions {
  const field = options?.heightField;
  if (typeof field?.height !== 'function') return options;
  const height = (x: number, z: number, time: number): number => {
    try {
      return field.height(x, z, time);
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      thrown ??= new Error(`the height function threw: ${reason}`, { cause });
      return NaN;
    }
  };
  return { ...options, heightField: { ...field, height } };
}

/** The first error since this was last asked. */
export function takeThrown(): Error | undefined {
  const first = thrown;
  thrown = undefined;
  return first;
}

/** Does some work, and then throws whatever a height function threw during it. */
export function rethrowing<T>(work: () => T): T {
  let result: T;
  try {
    result = work();
  } catch (error) {
    throw takeThrown() ?? error;
  }
  const error = takeThrown();
  if (error) throw error;
  return result;
}
