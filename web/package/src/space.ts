/** Types take 2 or 3 as a parameter, which is 3 by default. */
export type Dimension = 2 | 3;

/** In 2D, x is to the right and y is up. */
export interface Vector2 {
  x: number;
  y: number;
}

/** Three.js's and Rapier's vectors are these. */
export interface Vector3 {
  x: number;
  y: number;
  z: number;
}

/** Three.js's and Rapier's quaternions are these. */
export interface Quaternion {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** A point or a direction. */
export type Vector<D extends Dimension = 3> = D extends 2 ? Vector2 : Vector3;

/** An anticlockwise angle in 2D, and a quaternion in 3D. */
export type Rotation<D extends Dimension = 3> = D extends 2 ? number : Quaternion;

/** An angular velocity or a torque. */
export type Angular<D extends Dimension = 3> = D extends 2 ? number : Vector3;

/** A direction along one of the coordinate axes. */
export type Axis = 'x' | 'y' | 'z' | '-x' | '-y' | '-z';

/** A flat water surface in a shape's own axes. */
export interface Plane<D extends Dimension = 3> {
  /** The direction of the sky. */
  up: Vector<D>;
  /** The surface's distance from the origin, along `up`. */
  waterline: number;
}

/** Where a body is. */
export interface Pose<D extends Dimension = 3> {
  /** Of the shape's origin. */
  position: Vector<D>;
  /** From the shape's axes to the world's. */
  rotation: Rotation<D>;
}

/** A force at the centre of gravity, and a torque about it, in the world's axes. */
export interface Wrench<D extends Dimension = 3> {
  /** In N. */
  force: Vector<D>;
  /** In N·m. */
  torque: Angular<D>;
}

/** How much a body weighs and how that is spread, in its own axes. */
export interface MassProperties<D extends Dimension = 3> {
  /** In kg. */
  mass: number;
  /** G. */
  centerOfGravity: Vector<D>;
  /** About G, in kg·m²: a moment in 2D, and the nine entries of the tensor in 3D. */
  inertia: D extends 2 ? number : number[];
}
