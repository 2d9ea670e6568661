import type { Fittings } from './fittings.js';
import type { Shape } from './shape.js';
import type { Angular, Axis, Dimension, MassProperties, Vector, Vector2, Vector3 } from './space.js';
import type { WaveModel } from './wave-model.js';

/** The names that `densities()` has a figure for. */
export type DensityName =
  'fresh' | 'sea' | 'pine' | 'oak' | 'ice' | 'human' | 'steel' | 'pla' | 'petg' | 'abs';

/** In kg/m³, or by name. */
export type Density = number | DensityName;

/** Its density in kg/m³, or fresh or sea water. */
export type Fluid = number | 'fresh' | 'sea';

/** One regular wave, whose height is `amplitude · cos(k·x − ω·t + phase)`. */
export interface Wave {
  /** Half the height from trough to crest. */
  amplitude: number;
  /** From crest to crest. */
  wavelength: number;
  /** Where it travels: 0 is +x, and π/2 is +z. */
  direction?: number;
  /** 0, the default, is a sine; 1 is a Gerstner wave, with sharp crests. */
  steepness?: number;
  /** With 0, the default, a crest is at the origin at time 0. */
  phase?: number;
}

/** A random sea. The same seed gives the same waves on every machine. */
export interface SeaState {
  /** Four standard deviations of the surface. */
  significantHeight: number;
  /** In seconds. */
  peakPeriod: number;
  /** JONSWAP by default. */
  spectrum?: 'jonswap' | 'pierson-moskowitz';
  /** As for a wave. */
  direction?: number;
  /** The standard deviation of direction: π/6 by default. */
  spread?: number;
  /** A whole number that picks the waves: 1 by default. */
  seed?: number;
  /** 32 by default, and at most 256. The cost of forces grows in proportion. */
  waveCount?: number;
}

/** A surface of your own. The pressure under it is hydrostatic. */
export interface HeightField {
  /**
   * Above the water's level. It must not use the tank. What it throws is thrown on once the step is over, or listed in
   * a crowd's `failures`.
   */
  height: (x: number, z: number, time: number) => number;
  /** The distance between the places on a hull where the height is asked: 1 m by default. */
  featureLength?: number;
  /** The water's velocity there, on top of the current. By default it stands. */
  velocity?: (x: number, z: number, time: number) => Vector2 | Vector3;
}

/** A surface of your own as samples, such as one frame of an FFT ocean. Heights between them are bilinear. */
export interface HeightGrid {
  /** Above the water's level, in rows along x. */
  heights: ArrayLike<number>;
  /** How many samples a row has. */
  columns: number;
  /** The distance between samples. */
  spacing: number;
  /** Where the first sample is, along x and along the other level axis: 0 and 0 by default. */
  origin?: readonly [number, number];
  /** Whether it repeats past its edge. By default it keeps the edge's height there. */
  tiled?: boolean;
  /** The current at each sample, along x and along z, on top of the water's own. */
  velocities?: ArrayLike<number>;
}

/** Other water inside a box. A body is in the first pool that holds its G, so let the box reach above the surface. */
export interface Pool {
  /** The least corner of the box. */
  min: Vector2 | Vector3;
  /** The greatest. */
  max: Vector2 | Vector3;
  /** It takes its gravity from the water around it. */
  water: WaterOptions;
}

/** The air over the water. */
export interface Wind {
  /** In m/s. */
  velocity: Vector2 | Vector3;
  /** 1.225 kg/m³ by default. */
  density?: number;
}

/** Left empty, this is flat, still fresh water with its surface at y = 0. */
export interface WaterOptions {
  /** Fresh water by default. */
  fluid?: Fluid;
  /** The height of the mean surface. */
  level?: number;
  /** 9.81 m/s² by default. */
  gravity?: number;
  /** For a world in which z is up. */
  zUp?: boolean;
  /** It slows long waves, and is no floor for bodies. Deep by default. */
  depth?: number;
  /** It carries the waves along. */
  current?: Vector2 | Vector3;
  /** Regular waves, which add up. */
  waves?: readonly Wave[];
  /** On top of any `waves`. */
  sea?: SeaState;
  /** The seconds over which the waves grow from nothing at time 0, so that bodies are not jolted. 0 by default. */
  ramp?: number;
  /** A surface of your own. It is an error to give it together with `waves` or `sea`. */
  heightField?: HeightField;
  /** The same as samples. */
  heightGrid?: HeightGrid;
  /** Lakes, rivers and cisterns, each with its own level and current. */
  pools?: readonly Pool[];
  /** Whether there is dry land outside the pools. */
  poolsOnly?: boolean;
  /** The weather that this takes over from, in the `seconds` after `start`. `Water.blendTo` writes it for you. */
  blend?: { from: WaterOptions; start: number; seconds: number };
  /** Air, which drags on the dry part of every body and fills sails. By default there is none. */
  wind?: Wind;
  /** The height at which anchor lines lie. It is no floor for bodies; a tank's own floor sets it. */
  floor?: number;
}

/** What a body weighs. Give one of `density`, `mass` and `floatsAt`. Points are in the shape's axes. */
export interface Load<D extends Dimension = 3> {
  /** Of its material. */
  density?: Density;
  /** In kg. */
  mass?: number;
  /** Loads it so that it floats level, with the water at this coordinate along its up axis. */
  floatsAt?: number;
  /** With `density`, makes it a 3D print: the thickness of its wall in metres, and its infill from 0 to 1. */
  print?: { wall: number; infill: number };
  /** The centroid of the material by default. */
  centerOfGravity?: Vector<D>;
  /** Raises or lowers G until the body has this metacentric height against heel. */
  gm?: number;
  /** Ballast, crew and cargo, added last. */
  pointMasses?: readonly { mass: number; at: Vector<D> }[];
  /** Radii of gyration about G, round the shape's own axes; one in 2D. By default, those of its material. */
  gyradii?: Angular<D>;
  /** Its slack tanks. */
  liquids?: readonly Liquid<D>[];
}

/** What can change in play. Any part of the load that is left out stays, so `{ pointMasses }` keeps the density. */
export interface LoadChanges<D extends Dimension = 3> extends Load<D> {
  /** In place of the one that it had. */
  resistance?: 'shape' | 'none' | Resistance;
}

/** A liquid in a closed space, which runs to the low side. Its mass is on top of the body's own. */
export interface Liquid<D extends Dimension = 3> {
  /** In the body's axes. */
  space: Shape<D>;
  /** From 0 to 1. */
  fill: number;
  /** Of the liquid. */
  density: Density;
}

/** What the water resists a body with. Only the terms that are given apply. */
export interface Resistance {
  /** A factor on the estimate of pressure drag and lift. */
  pressureDrag?: number;
  /** A factor on the estimate of skin friction. */
  skinFriction?: number;
  /** A factor on the estimate of the water that the body has to move. */
  addedMass?: number;
  /** A factor on the estimate of damping by the waves that the body makes. */
  waveDamping?: number;
  /** c, in 1/s: a drag of displaced mass × c × velocity. In the vertical model, of the wet share of its own mass. */
  linearDrag?: number;
  /** A constant added mass in heave while the body is wet, in kg. */
  heaveAddedMass?: number;
  /** A constant damping in heave while the body is wet, in N·s/m. */
  heaveDamping?: number;
  /** A factor on how streamlined the shape is found to be. With 0, a hull under way has the drag of a bluff body. */
  underWay?: number;
}

/** Probes in the shape's axes, each at the bottom of an equal share of `volume` that is `height` high. */
export interface Probes<D extends Dimension = 3> {
  /** Where they are. */
  points: readonly Vector<D>[];
  /** What they stand for together, in m³. */
  volume: number;
  /** The depth at which a probe lifts its whole share. */
  height: number;
}

/** How the water's force on a body is found. */
export interface ModelOptions<D extends Dimension = 3> {
  /** The pressure on the true shape (the default), lift at probes, or lift at G that never turns the body. */
  model?: 'exact' | 'probes' | 'vertical';
  /** How many probes to place along each axis (4 by default), or your own. */
  probes?: number | Probes<D>;
  /** `'shape'` for the exact model by default, and a linear drag of 2 for the others. */
  resistance?: 'shape' | 'none' | Resistance;
  /**
   * Solved added mass, wave damping and diffraction, in place of the estimate. It needs the exact model, and is
   * refused if it was solved for another shape, draft or rest pose.
   */
  waveModel?: WaveModel;
  /** Its thrusters, foils, lines, leaks and ballast. */
  fittings?: Fittings<D>;
}

/** What an engine does to a body, beside moving it. */
export interface BodySettings<D extends Dimension = 3> {
  /** In place of those that follow from its load. */
  massProperties?: MassProperties<D>;
  /** The factor on the body's own weight. */
  gravityScale?: number;
  /** The world's axes along which it is held still. */
  lockedTranslation?: { x?: boolean; y?: boolean; z?: boolean };
  /** The world's axes about which it is. In 2D that is z. */
  lockedRotation?: { x?: boolean; y?: boolean; z?: boolean };
}

/** Which of a Three.js object's meshes count. Of an `LOD`, only the finest level does. */
export interface ObjectOptions {
  /** Whether hidden ones do. By default they are left out with a warning, unless nothing else is there. */
  hidden?: boolean;
}

/** How to repair a mesh. */
export interface RepairOptions {
  /** Which way is up, to tell a missing deck from a missing side: y, or a file's custom, by default. */
  up?: Axis;
  /** Whether to complete a half hull. */
  mirror?: boolean;
  /** Whether to refuse a mesh that needs any other repair. */
  strict?: boolean;
}
