// Everything that a link holds. Links are kept for good, so a key here never changes its meaning or narrows its range.

export const CHOICES = {
  view: ['lab', 'sea'],
  shape: ['plank', 'square', 'triangle', 'hull', 'iceberg', 'barge', 'drawn'],
  exhibit: ['crates', 'boat', 'yacht', 'ship', 'swamp', 'compare', 'mesh'],
  meshLoad: ['density', 'mass', 'waterline'],
  units: ['auto', 'm', 'cm', 'mm', 'in', 'ft'],
  up: ['auto', 'y', 'z'],
} as const;

export const RANGES = {
  density: [30, 8000],
  fluid: [600, 2000],
  drag: [0, 4],
  gravity: [1, 25],
  waves: [0, 0.4],
  ballast: [0, 2],
  fill: [0, 1],
  bulkheads: [0, 3],
  heel: [-180, 180],
  height: [-3, 5],
  waterAboard: [0, 1600],
  seaHeight: [0, 2],
  seaPeriod: [0.8, 9],
  seaDirection: [-180, 180],
  crateSize: [0.3, 2],
  crateDensity: [30, 8000],
  probes: [1, 5],
  meshDensity: [30, 8000],
  meshMass: [1e-9, 1e12],
  meshDraft: [1e-6, 1e5],
  meshGm: [0, 1e4],
} as const;

export const WHOLE_NUMBERS: readonly string[] = ['probes', 'bulkheads'];

export const MOST_CORNERS = 400;
/** A drawn outline stays within this many metres of its middle. */
export const FARTHEST_CORNER = 20;

export type NumberKey = keyof typeof RANGES;
export type ChoiceKey = keyof typeof CHOICES;
export type Settings = Record<NumberKey, number> & { [K in ChoiceKey]: (typeof CHOICES)[K][number] } & {
  showForces: boolean;
  mirror: boolean;
  /** In metres, as x and y by turns. */
  outline: number[];
};

export const DEFAULTS: Settings = {
  view: 'lab',
  shape: 'square',
  outline: [],
  density: 500,
  fluid: 1000,
  drag: 1,
  gravity: 9.81,
  waves: 0,
  ballast: 0,
  fill: 0.4,
  bulkheads: 0,
  // A little tilted, so that an unstable pose shows itself.
  heel: 4,
  height: 0.35,
  waterAboard: 0,
  exhibit: 'crates',
  seaHeight: 0.6,
  seaPeriod: 4,
  seaDirection: 30,
  crateSize: 1,
  crateDensity: 650,
  probes: 2,
  meshLoad: 'density',
  meshDensity: 500,
  meshMass: 1000,
  meshDraft: 0.5,
  meshGm: 0,
  units: 'auto',
  up: 'auto',
  mirror: false,
  showForces: false,
};

/** The settings, and who wants to know when they change. */
export class Store {
  #now: Settings;
  readonly #watchers = new Set<{ keys: (keyof Settings)[]; react: () => void }>();

  constructor(settings: Settings) {
    this.#now = settings;
  }

  get now(): Readonly<Settings> {
    return this.#now;
  }

  set(changes: Partial<Settings>): void {
    const before = this.#now;
    this.#now = { ...before, ...changes };
    for (const { keys, react } of [...this.#watchers]) {
      if (keys.some((key) => before[key] !== this.#now[key])) react();
    }
  }

  watch(keys: (keyof Settings)[], react: () => void): void {
    this.#watchers.add({ keys, react });
  }
}
