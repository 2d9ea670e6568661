import { useFrame } from '@react-three/fiber';
import { useBeforePhysicsStep, useRapier } from '@react-three/rapier';
import {
  createElement,
  type ReactNode,
  use,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { Material } from 'three';
import { core } from '../core.js';
import type { WaterOptions } from '../options.js';
import type { World } from '../rapier/engine.js';
import type { Buoyancy, RapierFloater } from '../rapier/index.js';
import type { Splash } from '../results.js';
import { WaterSurface, type WaterSurfaceOptions } from '../three/water-surface.js';
import { WaterContext } from './context.js';
import { Lake } from './lake.js';

/** The water's own options are props too: `sea`, `waves`, `level`, `current`, `heightField` and the rest. */
export interface WaterProps extends WaterOptions {
  /** The bodies, and anything else. */
  children?: ReactNode;
  /** How to draw it, or `false` to draw it yourself. */
  surface?: WaterSurfaceOptions<Material> | false;
  /** The seconds over which the weather blends when the props change. By default it changes at once. */
  blendSeconds?: number;
  /** Called for every splash and slam. */
  onSplash?: (splash: Splash<RapierFloater>) => void;
}

/** Equal for options that say the same, though each render makes them anew. Functions and samples count by identity. */
function useSame<T>(value: T): T {
  const [kept, setKept] = useState(value);
  const isSame = (a: unknown, b: unknown): boolean => {
    if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || ArrayBuffer.isView(a))
      return Object.is(a, b);
    const [ours, theirs] = [a, b] as Record<string, unknown>[];
    return Object.keys({ ...a, ...b }).every((key) => isSame(ours[key], theirs[key]));
  };
  if (isSame(kept, value)) return kept;
  setKept(value);
  return value;
}

function Surface({
  lake,
  size,
  segments,
  material,
}: { lake: Lake } & WaterSurfaceOptions<Material>): ReactNode {
  const [surface, setSurface] = useState<WaterSurface<Material>>();
  const world = useRapier().world as unknown as World;
  const time = useRef(0);
  useEffect(() => {
    // The surface changes its material, so one that is given is left as it was.
    const made = new WaterSurface<Material>({ size, segments, material: material?.clone() });
    setSurface(made);
    return () => made.dispose();
  }, [size, segments, material]);
  useFrame((_, delta) => {
    if (!lake.buoyancy) return;
    // Bodies are drawn up to a step behind, by an amount that Rapier's React layer keeps to itself.
    const { water, floaters, time: latest } = lake.buoyancy;
    time.current = Math.min(Math.max(time.current + delta, latest - world.timestep), latest);
    surface?.follow({ water, floaters, drawingTime: time.current });
  });
  return surface ? createElement('primitive', { object: surface }) : null;
}

/** Water for the bodies under it that call `useFloat`. It goes inside `<Physics>`, and suspends until it has loaded. */
export function Water({ children, surface = {}, blendSeconds, onSplash, ...given }: WaterProps): ReactNode {
  use(core.load());
  const [[lake], [buoyancy, setBuoyancy]] = [useState(() => new Lake()), useState<Buoyancy | null>(null)];
  const [options, { rigidBodyStates }, latest] = [useSame(given), useRapier(), useRef({ blendSeconds })];
  useLayoutEffect(() => void (latest.current = { blendSeconds }));
  useLayoutEffect(() => lake.setWater(options, latest.current.blendSeconds), [lake, options, latest]);
  useEffect(() => () => lake.close(), [lake]);
  useBeforePhysicsStep((theirs) => {
    const world = theirs as unknown as World;
    const objectOf: Parameters<Lake['prepare']>[1] = ({ handle }) => {
      const state = rigidBodyStates.get(handle);
      return state?.meshType === 'mesh' ? state.object : undefined;
    };
    const stepping = lake.prepare(world, objectOf);
    if (stepping !== buoyancy) setBuoyancy(stepping);
    // The step's length is set, and other hooks apply their forces, only after this hook. So the water waits for the step.
    const { step } = world as { step: World['step'] };
    world.step = (eventQueue, hooks) => {
      world.step = step;
      try {
        stepping.step(eventQueue, hooks);
      } catch (error) {
        const failures = stepping.events().filter(({ kind }) => kind === 'failed');
        if (failures.length === 0 && !stepping.floaters.some(({ entry }) => entry.state.hasFailed))
          throw error;
        failures.forEach(({ message }) =>
          console.error(`metacenter: a body in <Water> gets no force: ${message}`),
        );
      }
      const splashes = stepping.splashes();
      splashes.forEach((splash) => onSplash?.(splash));
      lake.pass(splashes);
    };
  });
  const value = useMemo(() => ({ lake, buoyancy }), [lake, buoyancy]);
  return createElement(
    WaterContext,
    { value },
    surface && createElement(Surface, { lake, ...surface }),
    children,
  );
}
