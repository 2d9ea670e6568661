import { Body, type Load, Shape, type Vector2, type WaterOptions } from 'metacenter';
import type { Tank, TankBody } from 'metacenter/tank';
import { DEGREE } from '../figures';
import type { Settings } from '../settings';
import { plus, pointsOf, toWorld } from './plane';
import { PRESETS } from './presets';

export const FLOOR = -3;
export const WALLS = 5;
const WAVELENGTH = 14;

function waterOf({ fluid, gravity, waves }: Settings): WaterOptions {
  return { fluid, gravity, waves: [{ amplitude: waves, wavelength: WAVELENGTH, steepness: 0.5 }] };
}

/** One shape in the tank, as the settings have it. */
export class Experiment {
  readonly tank: Tank<2>;
  readonly shape: Shape<2>;
  readonly flooded: Shape<2>;
  readonly outline: Vector2[];
  /** Where ballast goes: low, under the centroid. */
  readonly keel: Vector2;
  body!: Body<2>;
  afloat!: TankBody<2>;
  #settings: Settings;

  constructor(tank: Tank<2>, settings: Settings) {
    this.tank = tank;
    this.#settings = settings;
    this.outline = settings.shape === 'drawn' ? pointsOf(settings.outline) : PRESETS[settings.shape].outline;
    const drawn = Shape.polygon(this.outline);
    this.flooded = drawn.flooded();
    // A moving body gets no lift from a mere nick, so a still one should not be shown to.
    this.shape = drawn.enclosedVolume() > this.flooded.enclosedVolume() ? drawn : drawn.flooded();
    if (this.shape !== drawn) drawn.free();
    const { centroid, bounds } = this.shape;
    const under = this.flooded.waterlineSegments({ up: { x: 1, y: 0 }, waterline: centroid.x }).flat();
    this.keel = {
      x: centroid.x,
      y: Math.min(...under.map(({ y }) => y)) + 0.05 * (bounds.max.y - bounds.min.y),
    };
    this.follow(settings);
    this.drop();
  }

  get settings(): Settings {
    return this.#settings;
  }

  /** The ballast is a share of the body's own mass. */
  loadAt(density: number): Load<2> {
    const mass = this.#settings.ballast * density * this.shape.volume;
    return { density, pointMasses: mass > 0 ? [{ mass, at: this.keel }] : [] };
  }

  /** Takes up new settings, and carries on from where the body is. */
  follow(settings: Settings): void {
    this.#settings = settings;
    this.tank.water = waterOf(settings);
    const [{ drag }, load, before] = [
      settings,
      this.loadAt(settings.density),
      this.afloat as TankBody<2> | undefined,
    ];
    const resistance = {
      pressureDrag: drag,
      skinFriction: drag,
      waveDamping: drag,
      addedMass: 1,
      linearDrag: 0.8 * drag,
    };
    this.body = new Body(this.shape, load);
    this.afloat = this.tank.add(this.shape, { ...load, resistance });
    if (!before) return;
    const { position, rotation, velocity, angularVelocity } = before.state();
    this.afloat.set({ position, rotation, velocity, angularVelocity, waterAboard: before.waterAboard() });
    this.tank.remove(before);
  }

  /** Lets it go from rest, a little tilted so that an unstable pose shows itself. */
  drop(heel = 4 * DEGREE, height = 0.35): void {
    const pose = { position: { x: 0, y: 0 }, rotation: -heel };
    const position = plus({ x: 0, y: height }, toWorld(pose, this.shape.centroid), -1);
    this.afloat.set({
      position,
      rotation: -heel,
      velocity: { x: 0, y: 0 },
      angularVelocity: 0,
      waterAboard: 0,
    });
  }

  end(): void {
    this.tank.remove(this.afloat);
    this.shape.free();
    this.flooded.free();
  }
}
