import type { Vector3 } from '../space.js';

/** A value for each way to move, about G. The axes are level: x forward, y to port and z up. In 2D, port is −x. */
export interface Modes<T> {
  /** Forward. Zero in 2D. */
  surge: T;
  /** To port. */
  sway: T;
  /** Up. */
  heave: T;
  /** Starboard down. */
  roll: T;
  /** Bow down. Zero in 2D. */
  pitch: T;
  /** Bow to port. Zero in 2D. */
  yaw: T;
}

/** Six rows of six, in SI units, in the order surge, sway, heave, roll, pitch, yaw. */
export type ModeMatrix = number[][];

/** An answer to a regular wave. Where the wave at G is cos ωt, it is `amplitude · cos(ωt − phase)`. */
export interface Harmonic {
  /** For each metre of the wave's amplitude. */
  amplitude: number;
  /** The lag behind the crest, from −π to π. */
  phase: number;
}

/** What the water does at one period, and how the body moves. */
export interface Coefficients {
  /** In seconds. */
  period: number;
  /** In metres. */
  wavelength: number;
  /** A. */
  addedMass: ModeMatrix;
  /** B, from the waves that the body makes. */
  damping: ModeMatrix;
  /** The force of a wave on the body held still, for each heading. */
  forces: Modes<Harmonic>[];
  /** The response amplitude operators, in metres and radians, for each heading. */
  motions: Modes<Harmonic>[];
  /** An estimate of the error in A and B, as a share of their size in the worst mode. */
  error: number;
  /** Whether the period is under the solver's `shortestPeriod`, so that these cannot be trusted. */
  isTooShort: boolean;
}

/** A free oscillation. */
export interface Natural {
  /** In seconds. */
  period: number;
  /** The share of critical damping that comes from making waves. */
  dampingRatio: number;
}

/** The free oscillations of a body that may drift. A mode with no stiffness has none. */
export interface NaturalPeriods {
  /** Up and down. */
  heave: Natural | null;
  /** About the forward axis. */
  roll: Natural | null;
  /** About the axis to port. A 2D body has none. */
  pitch: Natural | null;
}

/** Motion in a random sea. A significant amplitude is two standard deviations, and half a significant height. */
export interface SeaResponse {
  /** The significant amplitude of each mode, in metres and radians. */
  motion: Modes<number>;
  /** That of the point's acceleration along the level axes, in m/s², where z is up. The tilt of gravity is not in it. */
  acceleration: Vector3;
  /** The share of the sea's energy that is in waves too short for the panels. Those are left out. */
  unresolved: number;
}
