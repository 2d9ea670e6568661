import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { Buoyancy, BuoyancyOptions, RapierFloater } from '../rapier/index.js';
import type { Splash } from '../results.js';
import { WaterContext } from './context.js';

/** How to float a body. It is read when the body starts to float: after that, change it through its floater. */
export interface FloatOptions extends Omit<BuoyancyOptions, 'object'> {
  /** Called for each of this body's splashes and slams. */
  onSplash?: (splash: Splash<RapierFloater>) => void;
}

function useWater(hook: string): NonNullable<React.ContextType<typeof WaterContext>> {
  const context = useContext(WaterContext);
  if (!context) throw new Error(`${hook} must be called in a component inside <Water>`);
  return context;
}

/**
 * Floats the `<RigidBody>` that has this ref, or every body of an `<InstancedRigidBodies>`, for as long as the component
 * is mounted. It returns the floater, or the first of them, which is `null` until the body and its colliders are there.
 */
export function useFloat(
  ref: { readonly current: unknown },
  options: FloatOptions = {},
): RapierFloater | null {
  const [{ lake }, latest] = [useWater('useFloat'), useRef(options)];
  const [floater, setFloater] = useState<RapierFloater | null>(null);
  if (typeof ref !== 'object' || ref === null || !('current' in ref))
    throw new Error('useFloat takes the ref of a <RigidBody>, and not its current value');
  useLayoutEffect(() => void (latest.current = options));
  useEffect(
    () =>
      lake.ask({
        ref,
        bodies: new Map(),
        get options() {
          const others = { ...latest.current };
          delete others.onSplash;
          return others;
        },
        onFloating: (floaters) => setFloater(floaters[0] ?? null),
        onSplash: (splash) => latest.current.onSplash?.(splash),
      }),
    [lake, ref, latest],
  );
  return floater?.isFloating ? floater : null;
}

/** The adapter under the nearest `<Water>`, for its water, its clock and its events. It is `null` until the first step. */
export function useBuoyancy(): Buoyancy | null {
  return useWater('useBuoyancy').buoyancy;
}
