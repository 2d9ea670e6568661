import type { Angular, Dimension, Plane, Vector, Vector3, Wrench } from './space.js';

/** What lies below a plane. Points are in the shape's own axes. */
export interface Immersion<D extends Dimension = 3> {
  /** The displaced volume, in m³. */
  volume: number;
  /** B, the centroid of that volume, unless there is none. */
  centerOfBuoyancy: Vector<D> | null;
  /** The area of the surface under water, in m². In 2D, that of the edge alone. */
  wettedArea: number;
  /** The area that the plane cuts through, in m². */
  waterplaneArea: number;
  /** The centroid of the waterplane. */
  centerOfFlotation: Vector<D> | null;
  /** The nine entries of ∫ r·rᵀ dA over the waterplane, about its centroid, in m⁴. */
  waterplaneMoments: number[];
}

/** One row of a hydrostatic table. */
export interface Hydrostatics<D extends Dimension = 3> {
  /** The water's surface, in the shape's own axes. */
  surface: Plane<D>;
  /** What lies below it. */
  immersion: Immersion<D>;
  /** The depth of the lowest point. */
  draft: number;
  /** The height of the metacentre above B, against heel. */
  bmTransverse: number | null;
  /** The same against trim. */
  bmLongitudinal: number | null;
  /** Whether the water is over the rim of a hollow. */
  swamped: boolean;
}

/** A space that outside water cannot reach, or can only over a rim. */
export interface Hollow<D extends Dimension = 3> {
  /** What it holds when upright, in m³. */
  volume: number;
  /** Roughly its middle. */
  center: Vector<D>;
  /** Points along its rim, in order; none for a sealed void. */
  rim: Vector<D>[];
  /** Whether it is the whole inside of a single skin, which the shape counts as material. */
  isInsideSkin: boolean;
}

/** A neutral body weighs just what it displaces when wholly under, and stays at any depth. */
export type Outcome = 'floats' | 'neutral' | 'sinks';

/** A pose in which a body stays. Points are in the shape's own axes. */
export interface Rest<D extends Dimension = 3> {
  /** The unit vector that points at the sky. */
  up: Vector<D>;
  /** The angle from upright, 0 to π. */
  tilt: number;
  /** About the forward axis, starboard down. In 2D, clockwise. */
  heel: number;
  /** After the heel, bow down. */
  trim: number;
  /** The water's surface, unless the body is neutral. */
  surface: Plane<D> | null;
  /** The depth of the lowest point, unless the body is neutral. */
  draft: number | null;
  /** The displaced volume, as a share of the most that the body could displace. */
  submergedFraction: number;
  /** B, the centroid of what is displaced. */
  centerOfBuoyancy: Vector<D>;
  /** M, for the tilt that is resisted least. */
  metacenter: Vector<D>;
  /** The height of G above B. The lower it is, the less energy the pose has. */
  bg: number;
  /** The metacentric height against the tilt that is resisted least. */
  gm: number;
  /** The metacentric height against heel. */
  gmTransverse: number;
  /** The same against trim. A 2D body has none. */
  gmLongitudinal: number | null;
  /** Tilted the right way, a neutral body stays there, as a log does about its axis. */
  stability: 'stable' | 'neutral';
  /** Whether water has come over the rim of a hollow. */
  swamped: boolean;
  /** The height above the water of the lowest rim that is still dry. */
  freeboard: number | null;
}

/** A body held at one heel. */
export interface RightingPoint {
  /** About the forward axis, starboard down. In 2D, clockwise. */
  heel: number;
  /** The righting arm: positive where it turns the body toward a smaller heel. */
  gz: number;
  /** After the heel, bow down. */
  trim: number;
  /** Under the curve from upright to here, in m·rad. */
  area: number;
  /** `false` where, nudged, the body would pitch away from this trim. */
  trimIsStable: boolean;
  /** Whether water is coming in over a rim. The curve still counts the hollow as dry. */
  pastDownflooding: boolean;
}

/** Its features are those of heel to starboard, unless only heels to port were asked for. */
export interface RightingCurve {
  /** One for each heel asked for. */
  points: RightingPoint[];
  /** The metacentric height against heel when upright. */
  gm: number;
  /** The greatest righting arm before stability vanishes; `null` if the body capsizes first. */
  maximum: RightingPoint | null;
  /** The greatest before it takes water. That is `maximum`, unless a rim goes under first. */
  dryMaximum: RightingPoint | null;
  /** Where the arm falls back to zero, beyond which the body capsizes. */
  vanishing: RightingPoint | null;
  /** Where the arm first becomes positive. */
  equilibriumAngle: number | null;
  /** The heel at which a body with a negative GM rests, if that is within 90°. */
  lollAngle: number | null;
  /** The least heel at which water comes in over a rim. */
  downfloodingAngle: number | null;
}

/** One requirement on a righting curve, and how a body meets it on its worse side. */
export interface Criterion {
  /** For programs. */
  id: 'area_30' | 'area_40' | 'area_30_to_40' | 'gz_30' | 'max_gz_angle' | 'gm';
  /** For people. Its wording may change. */
  name: string;
  /** `m·rad`, `m` or `rad`. */
  unit: string;
  /** The least value that passes. */
  required: number;
  /** The body's value. */
  actual: number;
  /** Whether that is enough. */
  pass: boolean;
}

/** The water at one point. */
export interface WaterSample<D extends Dimension = 3> {
  /** Of the surface, straight above or below the point. It is −Infinity where there is no water. */
  height: number;
  /** Negative in the air. */
  depth: number;
  /** Of the surface there: a unit vector toward the air. */
  normal: Vector<D>;
  /** That of the current and the waves together. */
  velocity: Vector<D>;
  /** Above that of the air, in Pa. */
  pressure: number;
  /** In kg/m³. */
  density: number;
}

/** The water's force on a body during one step, in the world's axes. */
export interface Forces<D extends Dimension = 3> {
  /** What to apply: the sum of the terms below, less the share of any attached bodies. It leaves out the body's own weight. */
  total: Wrench<D>;
  /** The water's pressure, the waves' included. */
  buoyancy: Wrench<D>;
  /** Drag and lift on the faces that meet the flow, a planing hull's included. */
  pressureDrag: Wrench<D>;
  /** Drag along the wetted surface. */
  skinFriction: Wrench<D>;
  /** The drag of a resistance's `linearDrag`. */
  linearDrag: Wrench<D>;
  /** What the waves that the body makes take from it. */
  waveDamping: Wrench<D>;
  /** The inertia of the water that the body has to move. */
  addedMass: Wrench<D>;
  /** On the dry part of the shape. */
  wind: Wrench<D>;
  /** Of its thrusters and foils, and of all lines that are made fast to it. */
  fittings: Wrench<D>;
  /** The weight and the inertia of the water in its hollows, and of its ballast. */
  waterAboard: Wrench<D>;
  /** Of G, as the step expects it. */
  acceleration: Vector<D>;
  /** As the step expects it, in rad/s². */
  angularAcceleration: Angular<D>;
  /** The displaced volume, as a share of the most that the body could displace. */
  submergedFraction: number;
  /** B, in the world, unless the body is dry. */
  centerOfBuoyancy: Vector<D> | null;
}

/** Why a body of a crowd got no force in a step. */
export interface Failure {
  /** The body's. */
  index: number;
  /** What was wrong. */
  message: string;
  /** What the water's height function threw for this body, if it did. */
  cause?: unknown;
}

/** How full a hull is below a waterline. In 2D its length is its thickness. */
export interface FormCoefficients {
  /** L, the length of the waterline. */
  length: number;
  /** B, its breadth. */
  beam: number;
  /** Volume / (L·B·draft). */
  block: number;
  /** Waterplane area / (L·B). */
  waterplane: number;
  /** The wet section half way along L, over B·draft. */
  midship: number;
  /** Volume / (L × that section), unless there is no hull there. */
  prismatic: number | null;
}

/** A body hits the water: the moment for spray and sound. */
export interface Splash<Body> {
  /** Whether it was already wet, as a boat is when its bow comes down. Otherwise it was clear of the water. */
  isSlam: boolean;
  /** Which body. */
  body: Body;
  /** On the surface, in the world. In 2D, z is 0. */
  point: Vector3;
  /** How fast the body meets the surface there, in m/s. */
  speed: number;
  /** The start of the step, on the waves' clock. */
  time: number;
}
