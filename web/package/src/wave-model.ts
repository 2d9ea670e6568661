import { bytesOf } from './bytes.js';
import { core } from './core.js';
import { Handle } from './handle.js';

interface Raw {
  free(): void;
  share(): Raw;
}

interface Kit {
  from_bytes(bytes: Uint8Array): Raw;
}

/**
 * How one body makes and scatters waves at its rest: its added mass, the water's memory, and diffraction. `Solver` in
 * `metacenter/seakeeping` makes one, and a body takes it as the option `waveModel`. It never changes, and any number
 * of bodies can share it.
 */
export class WaveModel {
  /** How far the fitted memory is from the solver's own answers, as a share: 0.01 is 1%. */
  readonly fitError: number;
  readonly #bytes: Uint8Array;
  readonly #handle: Handle<Raw>;
  /** Each WebAssembly module has its own memory, and loads the bytes once for all of its bodies. */
  readonly #loaded = new Map<Kit, Raw>();

  private constructor(bytes: Uint8Array) {
    const raw = core.exports.RawWaveModel.from_bytes(bytes);
    this.fitError = raw.fit_error();
    this.#bytes = Uint8Array.from(bytes);
    this.#handle = new Handle('wave model', raw);
  }

  /** Loads a saved model, without the solver. A file that is cut short, damaged or from a later release is refused. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): WaveModel {
    return new WaveModel(bytesOf(bytes, "a wave model's bytes"));
  }

  /** The contents of a file, in the format that Rust and the command use. */
  toBytes(): Uint8Array<ArrayBuffer> {
    void this.#handle.raw;
    return this.#bytes.slice();
  }

  /** Frees its memory now, and not when it is collected. Bodies that have it carry on. */
  free(): void {
    this.#loaded.forEach((raw) => raw.free());
    this.#loaded.clear();
    this.#handle.free();
  }

  /** @internal The same options, with any wave model as a module takes it. */
  static passedIn<T extends { waveModel?: WaveModel }>(
    options: T,
    kit: Kit = core.exports.RawWaveModel,
  ): object {
    const model = options?.waveModel;
    if (model === undefined) return options;
    if (!(model instanceof WaveModel))
      throw new Error("waveModel must be a WaveModel, from WaveModel.fromBytes or a Solver's waveModel()");
    return { ...options, waveModel: model.#keptIn(kit).share() };
  }

  #keptIn(kit: Kit): Raw {
    const own = this.#handle.raw;
    if (kit === core.exports.RawWaveModel) return own;
    const raw = this.#loaded.get(kit) ?? kit.from_bytes(this.#bytes);
    this.#loaded.set(kit, raw);
    return raw;
  }
}
