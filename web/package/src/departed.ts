import type { Attachment } from './scene/attachment.js';

/** Bodies that have been removed, which a rollback may bring back. Each is kept while the game has it or its object. */
export class Departed<T extends object> {
  readonly #byKey = new Map<number, WeakRef<T>>();
  readonly #byObject = new WeakMap<object, Map<number | undefined, T>>();
  readonly #cleaner = new FinalizationRegistry<number>((key) => {
    if (!this.#byKey.get(key)?.deref()) this.#byKey.delete(key);
  });

  keep(key: number, body: T, attachment?: Attachment): void {
    this.#byKey.set(key, new WeakRef(body));
    this.#cleaner.unregister(body);
    this.#cleaner.register(body, key, body);
    if (!attachment) return;
    const { object, instance } = attachment;
    this.#byObject.set(
      object,
      (this.#byObject.get(object) ?? new Map<number | undefined, T>()).set(instance, body),
    );
  }

  find(key: number): T | undefined {
    return this.#byKey.get(key)?.deref();
  }
}
