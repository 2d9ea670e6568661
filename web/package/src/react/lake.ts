import type { Object3D } from 'three';
import type { WaterOptions } from '../options.js';
import { Buoyancy, type BuoyancyOptions, type RapierFloater } from '../rapier/index.js';
import type { RigidBody, World } from '../rapier/engine.js';
import type { Splash } from '../results.js';
import { warn } from '../warn.js';

/** One call of `useFloat`. */
export interface Request {
  /** A body, a list of them, or nothing yet. */
  readonly ref: { readonly current: unknown };
  options: BuoyancyOptions;
  /** Each body that has been passed to `add`, and its floater once that has answered. */
  readonly bodies: Map<RigidBody, RapierFloater | undefined>;
  onFloating(floaters: RapierFloater[]): void;
  onSplash?(splash: Splash<RapierFloater>): void;
}

/**
 * What a `<Water>` shares with the hooks under it. React makes and destroys bodies, colliders and even the world as it
 * renders, twice over in strict mode. So nothing is done in an effect: before each step, this looks at what is there.
 */
export class Lake {
  buoyancy?: Buoyancy;
  readonly #requests = new Map<Request, RapierFloater[]>();
  #water: WaterOptions = {};
  #bodies?: World['bodies'];

  setWater(options: WaterOptions, blendSeconds = 0): void {
    const { buoyancy } = this;
    this.#water = options;
    if (!buoyancy) return;
    const hasField = [options, buoyancy.water.options].some((water) => water.heightField ?? water.heightGrid);
    buoyancy.water =
      blendSeconds > 0 && !hasField ? buoyancy.water.blendTo(options, buoyancy.time, blendSeconds) : options;
  }

  /** Returns the function that withdraws it. */
  ask(request: Request): () => void {
    this.#requests.set(request, []);
    return () => {
      this.#requests.delete(request);
      request.bodies.forEach((_, body) => this.buoyancy?.remove(body));
      request.bodies.clear();
    };
  }

  /** Brings the floaters up to date with the refs. `objectOf` gives what React draws for a body. */
  prepare(world: World, objectOf: (body: RigidBody) => Object3D | undefined): Buoyancy {
    if (!this.buoyancy || world.bodies !== this.#bodies) {
      this.close();
      [this.buoyancy, this.#bodies] = [new Buoyancy(world, this.#water), world.bodies];
    }
    for (const [request, floating] of this.#requests) {
      const isThere = (body: RigidBody | null): body is RigidBody =>
        !!body && world.bodies.get(body.handle) === body;
      const wanted = new Set(([request.ref.current].flat() as (RigidBody | null)[]).filter(isThere));
      for (const body of request.bodies.keys())
        if (!wanted.has(body) && request.bodies.delete(body)) this.buoyancy.remove(body);
      for (const body of wanted) if (!request.bodies.has(body)) this.#add(request, body, objectOf(body));
      const now = [...request.bodies.values()].filter(
        (floater): floater is RapierFloater => !!floater?.isFloating,
      );
      if (now.length === floating.length && now.every((floater, at) => floater === floating[at])) continue;
      this.#requests.set(request, now);
      now.forEach(({ warnings }) => warnings.forEach((warning) => warn(`a body in <Water>: ${warning}`)));
      request.onFloating(now);
    }
    return this.buoyancy;
  }

  /** Tells each request of its own bodies' splashes. */
  pass(splashes: Splash<RapierFloater>[]): void {
    for (const splash of splashes)
      for (const request of this.#requests.keys())
        if (request.bodies.has(splash.body.body)) request.onSplash?.(splash);
  }

  close(): void {
    this.buoyancy?.free();
    this.buoyancy = undefined;
    for (const request of this.#requests.keys()) request.bodies.clear();
  }

  #add(request: Request, body: RigidBody, object?: Object3D): void {
    const buoyancy = this.buoyancy!;
    const isWanted = (): boolean => buoyancy === this.buoyancy && request.bodies.has(body);
    request.bodies.set(body, undefined);
    const take = (floater: RapierFloater): void => {
      if (!isWanted()) return buoyancy.remove(body);
      request.bodies.set(body, floater);
      if (!object) return;
      floater.attach(object);
      floater.attachment!.isMoved = false;
    };
    buoyancy
      .add(body, request.options)
      .then(take, (error: Error) => isWanted() && console.error(`metacenter: ${error.message}`));
  }
}
