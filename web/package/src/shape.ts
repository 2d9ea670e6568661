import type { RawShape } from '../generated/core.js';
import { core } from './core.js';
import { bytesOf } from './bytes.js';
import { Handle } from './handle.js';
import { copyOfMesh } from './mesh.js';
import type { FormCoefficients, Hollow, Hydrostatics, Immersion } from './results.js';
import type { Axis, Dimension, Plane, Rotation, Vector, Vector2, Vector3 } from './space.js';

/** @internal What a repair or a reader returns. */
export interface Repaired {
  bytes: Uint8Array;
  repairs: string[];
  doubts?: string[];
  patched?: Vector3[];
}

/** A shape's class in another WebAssembly module, which has its own memory. */
interface Kit<R> {
  from_bytes(bytes: Uint8Array): R;
}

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
  declare readonly dimension: D;
  /** Of its material, in m³. A 2D shape is one metre thick by default. */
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
  /** @internal What reading and repair found, for `warningsAbout`. */
  source?: { doubts: string[]; patched: Vector3[]; unitIsAssumed: boolean };

  readonly #handle: Handle<RawShape>;
  #checksum?: string;
  readonly #copies = new Map<unknown, { free(): void }>();

  private constructor(raw: RawShape, repairs: readonly string[] = []) {
    this.repairs = repairs;
    this.#handle = new Handle('shape', raw);
    Object.assign(this, raw.describe());
  }

  /** @internal */
  static of<D extends Dimension>(raw: RawShape, repairs?: readonly string[]): Shape<D> {
    return new Shape(raw, repairs);
  }

  /** @internal */
  static ofRepaired<D extends Dimension>(
    { bytes, repairs, doubts = [], patched = [] }: Repaired,
    unitIsAssumed = false,
  ): Shape<D> {
    const shape = new Shape<D>(core.exports.RawShape.from_bytes(bytes), repairs);
    return Object.assign(shape, { source: { doubts, patched, unitIsAssumed } });
  }

  /** Loads what `toBytes` saved, in this release or an earlier one. Bytes that are damaged are refused. */
  static fromBytes<D extends Dimension = 3>(bytes: Uint8Array | ArrayBuffer): Shape<D> {
    return Shape.ofRepaired({ bytes: bytesOf(bytes, "a shape's bytes"), repairs: [] });
  }

  /** @internal */
  static check<T>(shape: T): T {
    if (!(shape instanceof Shape)) throw new Error('expected a Shape, such as Shape.cuboid(1, 1, 1)');
    void shape.raw;
    return shape;
  }

  /** A box of this full size. */
  static cuboid(x: number, y: number, z: number): Shape {
    return new Shape(core.exports.RawShape.cuboid(x, y, z));
  }

  /** A true sphere, with no facets. */
  static sphere(radius: number): Shape {
    return Shape.capsule(radius, 0);
  }

  /** Along y. */
  static cylinder(radius: number, height: number): Shape {
    return new Shape(core.exports.RawShape.cylinder(radius, height));
  }

  /** Along y. `height` is that of its straight part. */
  static capsule(radius: number, height: number): Shape {
    return new Shape(core.exports.RawShape.capsule(radius, height));
  }

  /** With its apex toward +y. */
  static cone(radius: number, height: number): Shape {
    return new Shape(core.exports.RawShape.cone(radius, height));
  }

  /**
   * A closed mesh whose triangles run anticlockwise as seen from outside, as flat lists. With no `triangles`, every
   * three vertices are one. Any other mesh is refused: `repairMesh` in `metacenter/files` takes those.
   */
  static mesh(vertices: ArrayLike<number>, triangles?: ArrayLike<number>): Shape {
    const copy = copyOfMesh(vertices, triangles);
    return new Shape(core.exports.RawShape.mesh(copy.vertices, copy.triangles));
  }

  /** In 2D, of this full size. */
  static rectangle(width: number, height: number): Shape<2> {
    return new Shape(core.exports.RawShape.rectangle(width, height));
  }

  /** In 2D. */
  static circle(radius: number): Shape<2> {
    return Shape.stadium(radius, 0);
  }

  /** The capsule of 2D. */
  static stadium(radius: number, height: number): Shape<2> {
    return new Shape(core.exports.RawShape.stadium(radius, height));
  }

  /** In 2D: any outline that does not cross itself, and any holes in it, each wound either way. */
  static polygon(outline: readonly Vector2[], holes: readonly (readonly Vector2[])[] = []): Shape<2> {
    return new Shape(core.exports.RawShape.polygon(outline, holes));
  }

  /** Several shapes as one rigid whole. They may touch, which keeps the water out, but not overlap. */
  static compound<D extends Dimension>(parts: readonly Shape<D>[]): Shape<D> {
    const all = parts.map((part) => Shape.check(part));
    const repairs = all.flatMap((part) => part.repairs);
    return new Shape(core.exports.RawShape.compound(all.map((part) => part.raw.share())), repairs);
  }

  /** About the origin, by one factor or by one for each axis. A negative factor mirrors it. */
  scaled(factors: number | Vector<D>): Shape<D> {
    const by = typeof factors === 'number' ? { x: factors, y: factors, z: factors } : factors;
    return new Shape(this.raw.scaled(by), this.repairs);
  }

  /** Turned about the origin. */
  rotated(rotation: Rotation<D>): Shape<D> {
    return new Shape(this.raw.rotated(rotation), this.repairs);
  }

  /** Moved by `offset`. */
  translated(offset: Vector<D>): Shape<D> {
    return new Shape(this.raw.translated(offset), this.repairs);
  }

  /** With the water let into its open hollows. Sealed voids stay dry. */
  flooded(): Shape<D> {
    return new Shape(this.raw.flooded(), this.repairs);
  }

  /** Declares which of its axes is up, and which is forward (the longer one by default). It does not move. */
  withAxes(this: Shape, up: Axis, forward?: Axis): Shape {
    return new Shape(this.raw.with_axes(up, forward), this.repairs);
  }

  /** Declares that it stands for a single skin with no deck, which takes water over these points. */
  withRim(this: Shape, points: readonly Vector3[]): Shape {
    return new Shape(this.raw.with_rim(points), this.repairs);
  }

  /** The same outline, this many metres thick. */
  withThickness(this: Shape<2>, thickness: number): Shape<2> {
    return new Shape(this.raw.with_thickness(thickness), this.repairs);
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

  /** How full it is below that same waterline; `null` where it has no waterplane. */
  formCoefficients(waterline: number, heel = 0, trim = 0): FormCoefficients | null {
    return this.raw.form_coefficients(waterline, heel, trim) as FormCoefficients | null;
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

  /** The contents of a file, with its axes and rims, so that a mesh can be repaired when a game is built. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.raw.to_bytes() as Uint8Array<ArrayBuffer>;
  }

  /** Frees its memory now, and not when it is collected. Bodies in a tank, and shapes made from it, carry on. */
  free(): void {
    this.#copies.forEach((raw) => raw.free());
    this.#copies.clear();
    this.#handle.free();
  }

  /** @internal */
  get raw(): RawShape {
    return this.#handle.raw;
  }

  /** @internal Equal for equal shapes. Once it has been read it outlasts `free`, as a body may. */
  get checksum(): string {
    if (!this.#checksum) this.#noted(this.toBytes());
    return this.#checksum!;
  }

  /** @internal */
  get isFreed(): boolean {
    return this.#handle.isFreed;
  }

  /** @internal It stays the shape's own. */
  keptIn<R extends { free(): void }>(kit: Kit<R>): R {
    if (!this.#copies.has(kit)) this.#copies.set(kit, kit.from_bytes(this.#noted(this.toBytes())));
    return this.#copies.get(kit) as R;
  }

  #noted(bytes: Uint8Array): Uint8Array {
    this.#checksum = bytes.subarray(-8).join();
    return bytes;
  }
}
