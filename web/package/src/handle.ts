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
