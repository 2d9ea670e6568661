import type { Shape } from './shape.js';
import type { Dimension } from './space.js';

/** The shapes that a world made for its bodies. Equal bodies share one, which is freed with the last of them. */
export class SharedShapes<D extends Dimension> {
  readonly #byKey = new Map<unknown, Shape<D>>();
  readonly #uses = new Map<Shape<D>, { key: unknown; count: number }>();

  /** For one more body. With no key, the shape is that body's alone. */
  take(make: () => Shape<D>, key: unknown = {}): Shape<D> {
    const known = this.#byKey.get(key);
    const shape = known && !known.isFreed ? known : make();
    this.#byKey.set(key, shape);
    this.#uses.set(shape, { key, count: (this.#uses.get(shape)?.count ?? 0) + 1 });
    return shape;
  }

  /** For one more body, of a shape that the user gave. It may be that of another body here. */
  retain(shape: Shape<D>): Shape<D> {
    const uses = this.#uses.get(shape);
    if (uses) uses.count++;
    return shape;
  }

  /** A shape that the user made is left alone. */
  release(shape: Shape<D> | undefined): void {
    const uses = shape && this.#uses.get(shape);
    if (!uses || --uses.count > 0) return;
    this.#uses.delete(shape);
    this.#byKey.delete(uses.key);
    shape.free();
  }
}
