import type { Vector2 } from 'metacenter';
import { wrapped } from '../figures';
import { type Experiment, FLOOR, WALLS } from './experiment';
import { cross, dot, plus, toBody, toWorld, turned } from './plane';

/** The share of the way to the pointer that a held body covers in a second. */
const EAGERNESS = 14;
const FASTEST = 14;

function bearing(of: Vector2, from: Vector2): number {
  return Math.atan2(of.y - from.y, of.x - from.x);
}

/** Carries the body by the point where it was taken, or turns it when the drag starts beside it. */
export class Hand {
  #pointer: Vector2 = { x: 0, y: 0 };
  #grip?: { point: Vector2 } | { angle: number };

  get holds(): boolean {
    return this.#grip !== undefined;
  }

  take({ afloat, body }: Experiment, pointer: Vector2, isOnBody: boolean): void {
    const pose = afloat.pose();
    const gravity = toWorld(pose, body.massProperties.centerOfGravity);
    this.#grip = isOnBody
      ? { point: toBody(pose, pointer) }
      : { angle: pose.rotation - bearing(pointer, gravity) };
    this.move(pointer);
  }

  move({ x, y }: Vector2): void {
    this.#pointer = { x: Math.max(-WALLS, Math.min(WALLS, x)), y: Math.max(FLOOR, Math.min(5, y)) };
  }

  /** The body keeps its velocity, so it can be thrown. */
  release(): void {
    this.#grip = undefined;
  }

  /** Call it before each slice of time. */
  pull({ afloat, body }: Experiment): void {
    if (!this.#grip) return;
    const [state, { mass, inertia, centerOfGravity }] = [afloat.state(), body.massProperties];
    const gravity = toWorld(state, centerOfGravity);
    if ('angle' in this.#grip) {
      const lag = wrapped(this.#grip.angle + bearing(this.#pointer, gravity) - state.rotation);
      return afloat.set({ angularVelocity: EAGERNESS * lag, velocity: { x: 0, y: state.velocity.y } });
    }
    // The least impulse that gives the held point the velocity that it needs.
    const held = toWorld(state, this.#grip.point);
    const [arm, lag, spin] = [
      plus(held, gravity, -1),
      plus(this.#pointer, held, -1),
      0.85 * state.angularVelocity,
    ];
    const swing = { x: -arm.y, y: arm.x };
    const wanted = plus({ x: 0, y: 0 }, lag, Math.min(EAGERNESS, FASTEST / Math.hypot(lag.x, lag.y)));
    const lacking = plus(wanted, plus(state.velocity, swing, spin), -1);
    const change = plus(lacking, swing, -dot(swing, lacking) / (inertia / mass + dot(arm, arm)));
    afloat.set({
      velocity: plus(state.velocity, change),
      angularVelocity: spin + (cross(arm, change) * mass) / inertia,
    });
  }

  /** While time stands still, the body follows the pointer at once. */
  place(experiment: Experiment): void {
    if (!this.#grip) return;
    const state = experiment.afloat.state();
    if ('point' in this.#grip)
      return shift(experiment, plus(this.#pointer, toWorld(state, this.#grip.point), -1), 0);
    const gravity = toWorld(state, experiment.body.massProperties.centerOfGravity);
    shift(experiment, { x: 0, y: 0 }, this.#grip.angle + bearing(this.#pointer, gravity) - state.rotation);
  }
}

/** Moves the body, turns it about G, and stops it. */
function shift(experiment: Experiment, offset: Vector2, turn: number): void {
  const [state, { centerOfGravity }] = [experiment.afloat.state(), experiment.body.massProperties];
  const rotation = state.rotation + turn;
  const position = plus(plus(toWorld(state, centerOfGravity), offset), turned(centerOfGravity, rotation), -1);
  experiment.place(position, rotation);
}

const KEYS: Record<string, [Vector2, number] | undefined> = {
  ArrowUp: [{ x: 0, y: 1 }, 0],
  ArrowDown: [{ x: 0, y: -1 }, 0],
  ArrowLeft: [{ x: 0, y: 0 }, 1],
  ArrowRight: [{ x: 0, y: 0 }, -1],
  a: [{ x: -1, y: 0 }, 0],
  d: [{ x: 1, y: 0 }, 0],
};

/** Pushes or spins the body, or while paused moves it a little. Says whether the key was one of those. */
export function nudge(experiment: Experiment, key: string, paused: boolean): boolean {
  const push = KEYS[key];
  if (!push) return false;
  const [[way, turn], { velocity, angularVelocity }] = [push, experiment.afloat.state()];
  if (paused) shift(experiment, plus({ x: 0, y: 0 }, way, 0.05), (turn * Math.PI) / 72);
  else
    experiment.afloat.set({
      velocity: plus(velocity, way, 1.2),
      angularVelocity: angularVelocity + 0.7 * turn,
    });
  return true;
}
