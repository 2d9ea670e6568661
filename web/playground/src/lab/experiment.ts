import {
  Body,
  type Liquid,
  type Load,
  type RightingCurve,
  Shape,
  type Vector2,
  type WaterOptions,
} from 'metacenter';
import type { Tank, TankBody } from 'metacenter/tank';
import { DEGREE, range } from '../figures';
import { DEFAULTS, type Settings } from '../settings';
import { distance, dot, plus, pointsOf, toWorld } from './plane';
import { HOLD, PRESETS } from './presets';

export const FLOOR = -3;
export const WALLS = 5;
/** An arm shorter than this, in metres, is lost in the rounding of an outline. */
export const LEAST_ARM = 0.002;
const WAVELENGTH = 14;
const HEELS = range(-Math.PI, Math.PI, 240);

function waterOf({ fluid, gravity, waves }: Settings): WaterOptions {
  return { fluid, gravity, waves: [{ amplitude: waves, wavelength: WAVELENGTH, steepness: 0.5 }] };
}

function liquidsOf({ shape, fill, bulkheads }: Settings): Liquid<2>[] {
  const width = HOLD.width / (bulkheads + 1);
  return Array.from({ length: shape === 'barge' ? bulkheads + 1 : 0 }, (_, cell) => ({
    space: Shape.rectangle(width, HOLD.height).translated({ x: (cell - bulkheads / 2) * width, y: HOLD.y }),
    fill,
    density: 'fresh',
  }));
}

/** One shape in the tank, as the settings have it. */
export class Experiment {
  readonly tank: Tank<2>;
  readonly shape: Shape<2>;
  readonly flooded: Shape<2>;
  readonly outline: Vector2[];
  /** Across its corners, in metres. */
  readonly size: number;
  /** Where ballast goes: low, under the centroid. */
  readonly keel: Vector2;
  liquids: Liquid<2>[] = [];
  body!: Body<2>;
  afloat!: TankBody<2>;
  /** In deep, still water, unless it sinks. */
  curve?: RightingCurve;
  /** Whether it floats as well at any heel, as a circle does. */
  isRound = false;
  /** How high M is above the water at its rest. */
  metacenterHeight = 0;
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
    this.size = distance(bounds.min, bounds.max);
    this.keel = {
      x: centroid.x,
      y: Math.min(...under.map(({ y }) => y)) + 0.05 * (bounds.max.y - bounds.min.y),
    };
    this.follow(settings);
    this.takePose(settings);
  }

  get settings(): Settings {
    return this.#settings;
  }

  /** The ballast is a share of the body's own mass. */
  loadAt(density: number): Load<2> {
    const mass = this.#settings.ballast * density * this.shape.volume;
    return { density, pointMasses: mass > 0 ? [{ mass, at: this.keel }] : [], liquids: this.liquids };
  }

  /** Takes up new settings, and carries on from where the body is. */
  follow(settings: Settings): void {
    const wasNeutral = this.body && this.#isNeutral();
    [this.#settings, this.liquids, this.tank.water] = [settings, liquidsOf(settings), waterOf(settings)];
    const [{ drag, fluid }, load] = [settings, this.loadAt(settings.density)];
    const resistance = {
      pressureDrag: drag,
      skinFriction: drag,
      waveDamping: drag,
      addedMass: 1,
      linearDrag: 0.8 * drag,
    };
    this.body = new Body(this.shape, load);
    const outcome = this.body.outcomeIn(fluid);
    const rest = outcome === 'floats' ? this.body.restIn(fluid) : undefined;
    this.curve = outcome === 'sinks' ? undefined : this.body.rightingCurveIn(fluid, HEELS);
    this.isRound = outcome === 'floats' && this.curve!.points.every(({ gz }) => Math.abs(gz) < LEAST_ARM);
    this.metacenterHeight = rest?.surface ? dot(rest.up, rest.metacenter) - rest.surface.waterline : 0;
    if (!this.afloat) return void (this.afloat = this.tank.add(this.shape, { ...load, resistance }));
    this.afloat.set({ ...load, resistance });
    if (outcome === 'neutral' && !wasNeutral) this.drop(-this.afloat.state().rotation);
  }

  /** Lets it go from rest. One that is as dense as the water starts half way down, where it can be seen to hover. */
  drop(
    heel = DEFAULTS.heel * DEGREE,
    height = this.#isNeutral() ? FLOOR / 2 : DEFAULTS.height,
    waterAboard = 0,
  ): void {
    const position = plus(
      { x: 0, y: height },
      toWorld({ position: { x: 0, y: 0 }, rotation: -heel }, this.shape.centroid),
      -1,
    );
    this.place(position, -heel);
    this.afloat.set({ waterAboard });
  }

  /** Lets it go as a link has it. */
  takePose({ heel, height, waterAboard }: Settings): void {
    this.drop(heel * DEGREE, height === DEFAULTS.height ? undefined : height, waterAboard);
  }

  /** Stops it at this pose, or at the nearest that is clear of the floor and the walls. */
  place(position: Vector2, rotation: number): void {
    const corners = this.outline.map((corner) => toWorld({ position, rotation }, corner));
    const beyond = (past: (corner: Vector2) => number): number => Math.max(0, ...corners.map(past));
    const back = {
      x: beyond(({ x }) => -WALLS - x) - beyond(({ x }) => x - WALLS),
      y: beyond(({ y }) => FLOOR - y),
    };
    this.afloat.set({
      position: plus(position, back),
      rotation,
      velocity: { x: 0, y: 0 },
      angularVelocity: 0,
    });
  }

  end(): void {
    this.tank.remove(this.afloat);
    this.shape.free();
    this.flooded.free();
  }

  #isNeutral(): boolean {
    return this.body.outcomeIn(this.#settings.fluid) === 'neutral';
  }
}
