import { densities, type Immersion, type Plane, type Pose, type Shape, type Vector2 } from 'metacenter';
import { clamped, wrapped } from '../figures';
import { type Experiment, FLOOR, LEAST_ARM } from './experiment';
import { cross, dot, plus, toBody, toWorld, turned } from './plane';

/** All that is drawn and said about the body at one moment. Points are in the world. */
export interface Reading {
  pose: Pose<2>;
  /** The normal of the water's surface, along which the water pushes. */
  up: Vector2;
  /** From that normal. */
  heel: number;
  outline: Vector2[];
  displaced: Vector2[][];
  /** Floodwater, and the liquid in its tank. */
  aboard: Vector2[][];
  /** G, with all that is aboard. */
  gravity: Vector2;
  buoyancy?: Vector2;
  metacenter?: Vector2;
  /** GZ: from G to the line of the lift. */
  arm: number;
  /** The height of M above G, and what free surfaces take from that. */
  gm: number;
  freeSurface: number;
  /** Buoyancy over weight, from the displaced volume. */
  lift: number;
  /** The share of the most that it could displace. */
  submerged: number;
  /** The mass of floodwater, over its own, while the rim is above the sea. */
  flooding: number;
  /** Where the floor bears it, if it does. */
  footing?: Vector2;
  isStill: boolean;
  isRound: boolean;
  /** The longest arm that counts as none. */
  leastArm: number;
}

/** A liquid is what lies below its level in its space, less any material that is there. */
interface Carried {
  space: Shape<2>;
  level: Plane<2>;
  /** Negative for that material. */
  density: number;
}

function isOpenTo(sea: Plane<2>, shape: Shape<2>): boolean {
  return shape.hollows().some(({ rim }) => rim.some((point) => dot(sea.up, point) < sea.waterline));
}

/** Once the rim is under, floodwater is just the sea. */
function carried(
  { shape, flooded, afloat, liquids, tank }: Experiment,
  sea: Plane<2>,
  up: Vector2,
): Carried[] {
  const levels = afloat
    .waterlinesAboard(up)
    .map((segments) => segments[0] && { up, waterline: dot(up, segments[0][0]) });
  const full = { up, waterline: 1000 };
  if (liquids.length > 0)
    return liquids.flatMap(({ space, fill }, cell) =>
      fill > 0 ? { space, level: (fill < 1 && levels[cell]) || full, density: densities().fresh } : [],
    );
  const level = afloat.waterAboard() > 0 && !isOpenTo(sea, shape) && levels.find(Boolean);
  if (!level) return [];
  return [
    { space: shape, level, density: tank.water.fluid },
    { space: flooded, level, density: -tank.water.fluid },
  ];
}

function secondMoment({ waterplaneMoments }: Immersion<2>): number {
  return waterplaneMoments[0] + waterplaneMoments[4];
}

/** Among the corners that touch the floor, the place where its force balances the other two. */
function footingOf(
  outline: Vector2[],
  gravity: Vector2,
  buoyancy: Vector2,
  lift: number,
): Vector2 | undefined {
  const touching = outline.filter(({ y }) => y < FLOOR + 0.01).map(({ x }) => x);
  if (touching.length === 0 || lift > 1 - 1e-6) return undefined;
  const balanced = (gravity.x - lift * buoyancy.x) / (1 - lift);
  return { x: clamped(balanced, Math.min(...touching), Math.max(...touching)), y: FLOOR };
}

export function read(experiment: Experiment): Reading {
  const { shape, afloat, tank } = experiment;
  const [pose, { velocity, angularVelocity, massProperties: own }] = [afloat.pose(), afloat.state()];
  const inWorld = (points: Vector2[]): Vector2[] => points.map((point) => toWorld(pose, point));
  const middle = toWorld(pose, own.centerOfGravity);

  // The waves are much longer than the body, so their slope over G stands for them.
  const { height, normal } = tank.water.sample(middle, tank.drawingTime);
  const up = turned(normal, -pose.rotation);
  const sea = { up, waterline: dot(up, toBody(pose, { x: middle.x, y: height })) };
  const immersion = shape.immerse(sea);
  const [displacement, outline] = [immersion.volume * tank.water.fluid, inWorld(experiment.outline)];
  const buoyancy = immersion.centerOfBuoyancy ? toWorld(pose, immersion.centerOfBuoyancy) : undefined;
  const metacenter =
    buoyancy && immersion.waterplaneArea > 0
      ? plus(buoyancy, normal, secondMoment(immersion) / immersion.volume)
      : undefined;

  const liquids = carried(experiment, sea, turned({ x: 0, y: 1 }, -pose.rotation));
  let [mass, center, freeMoment] = [own.mass, own.centerOfGravity, 0];
  for (const { space, level, density } of liquids) {
    const liquid = space.immerse(level);
    mass += density * liquid.volume;
    center = plus(
      center,
      plus(liquid.centerOfBuoyancy ?? center, center, -1),
      (density * liquid.volume) / mass,
    );
    freeMoment += density * secondMoment(liquid);
  }
  const [gravity, lift, hasTank] = [
    toWorld(pose, center),
    displacement / mass,
    experiment.liquids.length > 0,
  ];
  return {
    pose,
    up: normal,
    heel: wrapped(Math.atan2(-up.x, up.y)),
    outline,
    displaced: shape.submergedOutline(sea).map(inWorld),
    aboard: liquids.flatMap(({ space, level, density }) =>
      density > 0 ? space.submergedOutline(level).map(inWorld) : [],
    ),
    gravity,
    buoyancy,
    metacenter,
    arm: buoyancy ? cross(plus(buoyancy, gravity, -1), normal) : 0,
    gm: metacenter ? dot(plus(metacenter, gravity, -1), normal) : 0,
    freeSurface: hasTank ? freeMoment / mass : 0,
    lift,
    submerged: immersion.volume / (isOpenTo(sea, shape) ? experiment.flooded : shape).enclosedVolume(),
    flooding: hasTank ? 0 : mass / own.mass - 1,
    footing: buoyancy && footingOf(outline, gravity, buoyancy, lift),
    isStill: Math.hypot(velocity.x, velocity.y) < 0.01 && Math.abs(angularVelocity) < 0.004,
    isRound: experiment.isRound,
    // Nicks beside a true hollow shift the B that is drawn, but not the one that acts.
    leastArm: shape.hollows().length > 1 ? 10 * LEAST_ARM : LEAST_ARM,
  };
}

/** Whether it is poised where the least push would topple it. */
export function isPoised({ isStill, isRound, arm, gm, freeSurface, footing, leastArm }: Reading): boolean {
  return isStill && !isRound && !footing && Math.abs(arm) < leastArm && gm - freeSurface < -LEAST_ARM;
}
