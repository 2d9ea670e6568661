interface Binary {
  /** Gzipped, in base 64. */
  packed: string;
}

interface Glue {
  default(options: { module_or_path: ArrayBuffer }): Promise<unknown>;
}

function reasonFor(cause: unknown): string {
  // Browsers differ in the type of this error, and in its words.
  if (/CSP|Content.Security.Policy|unsafe-eval/i.test(String(cause)))
    return "the page's Content-Security-Policy forbids WebAssembly: add 'wasm-unsafe-eval' to its script-src";
  return cause instanceof WebAssembly.CompileError ? 'it needs WebAssembly with SIMD' : String(cause);
}

/** One WebAssembly module, which is fetched on first use. */
export class LazyModule<T extends Glue> {
  readonly #fetch: () => Promise<[T, Binary]>;
  #loading?: Promise<T>;
  #loaded?: T;

  constructor(fetch: () => Promise<[T, Binary]>) {
    this.#fetch = fetch;
  }

  load(): Promise<T> {
    return (this.#loading ??= this.#start().catch((cause: unknown) => {
      this.#loading = undefined;
      throw new Error(`metacenter could not be loaded: ${reasonFor(cause)}`, { cause });
    }));
  }

  get isLoaded(): boolean {
    return this.#loaded !== undefined;
  }

  get exports(): T {
    if (!this.#loaded) throw new Error('metacenter is not loaded yet: call `await init()` first');
    return this.#loaded;
  }

  async #start(): Promise<T> {
    const [glue, binary] = await this.#fetch();
    const text = atob(binary.packed);
    const packed = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
    await glue.default({ module_or_path: await new Response(unpacked).arrayBuffer() });
    return (this.#loaded = glue);
  }
}
