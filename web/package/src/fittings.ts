import type { Dimension, Vector, Vector3 } from './space.js';

/** A propeller or a jet: a disc at constant power, whose push falls as it gains speed or leaves the water. */
export interface Thruster<D extends Dimension = 3> {
  /** The middle of the disc. */
  at: Vector<D>;
  /** Of the push, at any length. */
  direction: Vector<D>;
  /** At rest and at full throttle, in N. */
  thrust: number;
  /** In metres. */
  diameter: number;
  /** From −1 to 1. It is 1 by default. */
  throttle?: number;
  /** Turns the push about the shape's up axis, in radians and by the right-hand rule; in 2D, anticlockwise. */
  angle?: number;
}

/** A rudder, a keel, a hydrofoil or a sail. Air acts on it only if the water has a `wind`. */
export interface Foil<D extends Dimension = 3> {
  /** The middle of the span, where the force acts. */
  at: Vector<D>;
  /** From tip to tip. In 2D it is along z. */
  span: Vector3;
  /** From the trailing edge to the leading edge. */
  chord: Vector<D>;
  /** Turns it about its span, in radians and by the right-hand rule. */
  angle?: number;
  /** Whether one end meets a hull, which doubles its aspect ratio. */
  rooted?: boolean;
}

/** A rope or a chain. It hangs and stretches, and its slack lies on the floor if it is anchored there. */
export interface Line<D extends Dimension = 3> {
  /** Where it is made fast. */
  at: Vector<D>;
  /** Its other end: a point of the world, or of the other body in that body's own axes. */
  to: Vector<D>;
  /** The index of another body of the same crowd. In a tank or a Rapier world, `tie` sets it. */
  toBody?: number | null;
  /** Unstretched, in metres. */
  length: number;
  /** EA, the pull that would double its length, in N. */
  stiffness: number;
  /** In water, in N/m. It is 0 by default. */
  weight?: number;
}

/** A hole, which floods the nearest hollow, sealed or open. */
export interface Leak<D extends Dimension = 3> {
  /** Its middle. */
  at: Vector<D>;
  /** In m². Zero plugs it. */
  area: number;
}

/** A tank of the water that the body is in, as a point mass on top of the body's own. */
export interface Ballast<D extends Dimension = 3> {
  /** Its middle. */
  at: Vector<D>;
  /** In m³. */
  volume: number;
  /** From 0 to 1. */
  fill: number;
}

/** One fitting of each kind, by the name of its list. */
export interface FittingKinds<D extends Dimension = 3> {
  /** Propellers and jets. */
  thrusters: Thruster<D>;
  /** Rudders, keels, hydrofoils and sails. */
  foils: Foil<D>;
  /** For anchoring and towing. */
  lines: Line<D>;
  /** Holes in the hull. */
  leaks: Leak<D>;
  /** Tanks that are filled and blown. */
  ballast: Ballast<D>;
}

/** A list of each kind of fitting. Their points and vectors are in the shape's own axes. */
export type Fittings<D extends Dimension = 3> = {
  [Kind in keyof FittingKinds]?: readonly FittingKinds<D>[Kind][];
} & {
  /** Whether the shape's material is really an empty shell, so that a leak can flood it. */
  floodable?: boolean;
};

/** A fitting with its force in the last step, in the world's axes. */
export type Acting<T> = Required<T> & { force: Vector3 };

/** A copy of a body's fittings. In 2D their vectors have a z of 0. */
export interface FittingsState {
  /** Each with its push. */
  thrusters: Acting<Thruster>[];
  /** Each with its lift and drag. */
  foils: Acting<Foil>[];
  /** Each with its pull on this body. */
  lines: Acting<Line>[];
  /** Its holes. */
  leaks: Leak[];
  /** Its tanks. */
  ballast: Ballast[];
  /** Whether a leak can flood its material. */
  floodable: boolean;
}
