import type { RawShape } from '../generated/core.js';
import { core } from './core.js';
import { Handle, snapshot } from './handle.js';
import { copyOfMesh, type Kit, type Raw, type Recipe, then } from './recipe.js';
import type { Hollow, Hydrostatics, Immersion } from './results.js';
import type { Axis, Dimension, Plane, Rotation, Vector, Vector2, Vector3 } from './space.js';

/**
 * Something that can float. It never changes, and any number of bodies can share it. Lengths are in metres, and
 * primitives are centred on the origin.
 *
 * ```ts
 * const crate = Shape.cuboid(1, 0.4, 1);
 * console.log(crate.hydrostatics(0).immersion.volume); // 0.2
 * ```
 */
export class Shape<D extends Dimension = 3> {
  /** Whether it is 2D or 3D. */
  readonly dimension: D;
  /** Of its material, in m³. A 2D shape is one metre thick unless told. */
  declare readonly volume: number;
  /** In m². In 2D, that of the edge alone. */
  declare readonly surfaceArea: number;
  /** Of its material. */
  declare readonly centroid: Vector<D>;
  /** The box around it. */
  declare readonly bounds: { min: Vector<D>; max: Vector<D> };
  /** Primitives have none. */
  declare readonly triangleCount: number;
  /** The axis that points at the sky when it is upright. */
  declare readonly up: Axis;
  /** The axis that it heels about. */
  declare readonly forward: Axis;
  /** What was in doubt in its file or mesh, and then what was repaired, a sentence each. */
  readonly repairs: readonly string[];

  readonly #recipe: Recipe;
  readonly #handle: Handle<RawShape>;
  readonly #built = new Map<unknown, { free(): void }>();

  private constructor(dimension: D, recipe: Recipe, repairs: readonly string[]) {
    const kit = core.exports.RawShape;
    this.dimension = dimension;
    this.repairs = repairs;
    this.#recipe = recipe;
    this.#handle = new Handle('shape', recipe<RawShape>(kit));
    this.#built.set(kit, this.raw);
    Object.assign(this, this.raw.describe());
  }

  /** @internal */
  static of<D extends Dimension>(dimension: D, recipe: Recipe, repairs: readonly string[] = []): Shape<D> {
    return new Shape(dimension, recipe, repairs);
  }

  /** @internal */
  static check<T>(shape: T): T {
    if (!(shape instanceof Shape)) throw new Error('expected a Shape, such as Shape.cuboid(1, 1, 1)');
    void shape.raw;
    return shape;
  }

  /** A box of this full size. */
  static cuboid(x: number, y: number, z: number): Shape {
    return Shape.of(3, (kit) => kit.cuboid(x, y, z));
  }

  /** A true sphere, with no facets. */
  static sphere(radius: number): Shape {
    return Shape.capsule(radius, 0);
  }

  /** Along y. */
  static cylinder(radius: number, height: number): Shape {
    return Shape.of(3, (kit) => kit.cylinder(radius, height));
  }

  /** Along y. `height` is that of its straight part. */
  static capsule(radius: number, height: number): Shape {
    return Shape.of(3, (kit) => kit.capsule(radius, height));
  }

  /** With its apex toward +y. */
  static cone(radius: number, height: number): Shape {
    return Shape.of(3, (kit) => kit.cone(radius, height));
  }

  /**
   * A closed mesh whose triangles run anticlockwise as seen from outside, as flat lists. With no `triangles`, every
   * three vertices are one. Any other mesh is refused: `repairMesh` in `metacenter/files` takes those.
   */
  static mesh(vertices: ArrayLike<number>, triangles?: ArrayLike<number>): Shape {
    const copy = copyOfMesh(vertices, triangles);
    return Shape.of(3, (kit) => kit.mesh(copy.vertices, copy.triangles));
  }

  /** In 2D, of this full size. */
  static rectangle(width: number, height: number): Shape<2> {
    return Shape.of(2, (kit) => kit.rectangle(width, height));
  }

  /** In 2D. */
  static circle(radius: number): Shape<2> {
    return Shape.stadium(radius, 0);
  }

  /** The capsule of 2D. */
  static stadium(radius: number, height: number): Shape<2> {
    return Shape.of(2, (kit) => kit.stadium(radius, height));
  }

  /** In 2D: any outline that does not cross itself, and any holes in it, each wound either way. */
  static polygon(outline: readonly Vector2[], holes: readonly (readonly Vector2[])[] = []): Shape<2> {
    const rings = snapshot([outline, holes]);
    return Shape.of(2, (kit) => kit.polygon(rings[0], rings[1]));
  }

  /** Several shapes as one rigid whole. They may touch, but not overlap. */
  static compound<D extends Dimension>(parts: readonly Shape<D>[]): Shape<D> {
    const all = parts.map((part) => Shape.check(part));
    const repairs = all.flatMap((part) => part.repairs);
    return Shape.of(all[0]?.dimension, (kit) => kit.compound(all.map((part) => part.copyIn(kit))), repairs);
  }

  /** About the origin, by one factor or by one for each axis. A negative factor mirrors it. */
  scaled(factors: number | Vector<D>): Shape<D> {
    const by = typeof factors === 'number' ? { x: factors, y: factors, z: factors } : snapshot(factors);
    return this.#derived((raw) => raw.scaled(by));
  }

  /** Turned about the origin. */
  rotated(rotation: Rotation<D>): Shape<D> {
    const by = snapshot(rotation);
    return this.#derived((raw) => raw.rotated(by));
  }

  /** Moved by `offset`. */
  translated(offset: Vector<D>): Shape<D> {
    const by = snapshot(offset);
    return this.#derived((raw) => raw.translated(by));
  }

  /** With the water let into its open hollows. Sealed voids stay dry. */
  flooded(): Shape<D> {
    return this.#derived((raw) => raw.flooded());
  }

  /** Declares which of its axes is up, and which is forward (the longer one unless told). It does not move. */
  withAxes(this: Shape, up: Axis, forward?: Axis): Shape {
    return this.#derived((raw) => raw.with_axes(up, forward));
  }

  /** Declares that it stands for a single skin with no deck, which takes water over these points. */
  withRim(this: Shape, points: readonly Vector3[]): Shape {
    const rim = snapshot(points);
    return this.#derived((raw) => raw.with_rim(rim));
  }

  /** The same outline, this many metres thick. */
  withThickness(this: Shape<2>, thickness: number): Shape<2> {
    return this.#derived((raw) => raw.with_thickness(thickness));
  }

  /** The hollows that it has when upright. They are dry, and count as displaced, until their rim goes under. */
  hollows(): Hollow<D>[] {
    return this.raw.hollows() as Hollow<D>[];
  }

  /** The most that it can displace, in m³: its material and its dry hollows. */
  enclosedVolume(): number {
    return this.raw.enclosed_volume();
  }

  /** Measures what lies below a plane. */
  immerse(plane: Plane<D>): Immersion<D> {
    return this.raw.immerse(plane) as Immersion<D>;
  }

  /** With the water at the coordinate `waterline` along its up axis, turned about the middle by any heel and trim. */
  hydrostatics(waterline: number, heel = 0, trim = 0): Hydrostatics<D> {
    return this.raw.hydrostatics(waterline, heel, trim) as Hydrostatics<D>;
  }

  /** What is displaced, as closed polygons to draw: the clipped rings in 2D, and the clipped faces in 3D. */
  submergedOutline(plane: Plane<D>): Vector<D>[][] {
    return this.raw.submerged_outline(plane) as Vector<D>[][];
  }

  /** The waterline, as line segments to draw. */
  waterlineSegments(plane: Plane<D>): [Vector<D>, Vector<D>][] {
    return this.raw.waterline(plane) as [Vector<D>, Vector<D>][];
  }

  /** Its surface as flat lists. Round parts get 96 facets around. */
  toMesh(this: Shape): { vertices: Float64Array; triangles: Uint32Array } {
    return this.raw.to_mesh() as { vertices: Float64Array; triangles: Uint32Array };
  }

  /** Its outline as rings with the material on their left. */
  toRings(this: Shape<2>): Vector2[][] {
    return this.raw.to_rings() as Vector2[][];
  }

  /** Frees its memory now, and not when it is collected. Bodies in a tank, and shapes made from it, carry on. */
  free(): void {
    if (this.#handle.isFreed) return;
    this.#built.delete(core.exports.RawShape);
    this.#built.forEach((raw) => raw.free());
    this.#built.clear();
    this.#handle.free();
  }

  /** @internal */
  get raw(): RawShape {
    return this.#handle.raw;
  }

  /** @internal It stays the shape's own. */
  keptIn<R extends Raw<R>>(kit: Kit<R>): R {
    void this.raw;
    if (!this.#built.has(kit)) this.#built.set(kit, this.#recipe(kit));
    return this.#built.get(kit) as R;
  }

  /** @internal It is the caller's to free. */
  copyIn<R extends Raw<R>>(kit: Kit<R>): R {
    return (this.#built.get(kit) as R | undefined)?.share() ?? this.#recipe(kit);
  }

  #derived(next: <R extends Raw<R>>(raw: R) => R): Shape<D> {
    void this.raw;
    return Shape.of(this.dimension, (kit) => then(this.copyIn(kit), next), this.repairs);
  }
}
