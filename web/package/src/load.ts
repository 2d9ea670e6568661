// A body's options on their way to WebAssembly, and the load that `set` changes a part of.

import { copyOf } from './copy.js';
import type { BodySettings, Load } from './options.js';
import { Shape } from './shape.js';
import type { Dimension } from './space.js';
import { warn } from './warn.js';

const WEIGHTS = ['density', 'mass', 'floatsAt'] as const;
export const LOAD_KEYS = [...WEIGHTS, 'print', 'centerOfGravity', 'gm', 'pointMasses', 'gyradii'] as const;

/** The same options, with the space of each liquid as bytes. */
export function withLiquids<T extends Pick<Load<Dimension>, 'liquids'>>(options: T): T {
  const liquids = options?.liquids;
  if (!Array.isArray(liquids)) return options;
  const passed = (liquid: { space: Shape }): object => ({
    ...liquid,
    space: Shape.check(liquid?.space).toBytes(),
  });
  return { ...options, liquids: liquids.map(passed) };
}

/** The part of a body's options that says what it weighs. */
function loadIn<D extends Dimension>(options: Load<D>): Load<D> {
  const given = LOAD_KEYS.filter((key) => options?.[key] !== undefined);
  return Object.fromEntries(given.map((key) => [key, copyOf(options[key])]));
}

type Weighed<D extends Dimension> = Load<D> & Pick<BodySettings<D>, 'massProperties'>;

/** What to remember of a new body, for later changes to build on. Mass properties take the place of a load. */
export function keptLoad<D extends Dimension>(options: Weighed<D>): Load<D> {
  const given = options?.massProperties;
  return loadIn(given ? { mass: given.mass, centerOfGravity: given.centerOfGravity } : options);
}

/** The load after these changes, if they have a part of one. */
export function changedLoad<D extends Dimension>(load: Load<D>, changes: Load<D>): Load<D> | undefined {
  const [given, kept] = [loadIn(changes), { ...load }];
  if (Object.keys(given).length === 0) return undefined;
  if (WEIGHTS.some((key) => key in given)) for (const key of WEIGHTS) delete kept[key];
  if ('mass' in given || 'floatsAt' in given) delete kept.print;
  // The old GM would move the new G away again.
  if ('centerOfGravity' in given) delete kept.gm;
  return { ...kept, ...given };
}

/** Passes changes to `set`, which returns any warning, and returns the load that the body then has. */
export function setOn<D extends Dimension>(
  load: Load<D>,
  changes: Weighed<D>,
  set: (changes: object) => string | undefined,
): Load<D> {
  const next = changedLoad(load, changes);
  warn(set(withLiquids(next ? { ...changes, ...next } : changes)));
  return changes?.massProperties ? keptLoad(changes) : (next ?? load);
}
