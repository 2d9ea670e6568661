/** Holds an object in WebAssembly's memory, and turns any use after `free` into an error. */
export class Handle<T extends { free(): void }> {
  readonly #name: string;
  #raw?: T;

  constructor(name: string, raw: T) {
    this.#name = name;
    this.#raw = raw;
  }

  get raw(): T {
    if (!this.#raw) throw new Error(`this ${this.#name} has been freed`);
    return this.#raw;
  }

  get isFreed(): boolean {
    return !this.#raw;
  }

  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}

/** A deep copy of an argument that is used again later, by when its owner may have changed it. */
export function snapshot<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(snapshot) as T;
  // Three.js keeps a quaternion's parts behind getters.
  const keys = 'x' in value ? ['x', 'y', 'z', 'w'].filter((key) => key in value) : Object.keys(value);
  return Object.fromEntries(keys.map((key) => [key, snapshot(value[key as keyof T])])) as T;
}
