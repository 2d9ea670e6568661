import { button, element, prefersStillness } from './dom';

/** One of the playground's two pages. */
export interface View {
  readonly root: HTMLElement;
  /** Called for each frame while it is shown, with the seconds since the last. */
  frame(seconds: number): void;
  /** Called with the files that are dropped on the page. */
  take?(files: File[]): void;
  /** Called before a link is copied. */
  savePose?(): void;
}

export const OUTLINE_FILE = /\.(svg|csv)$/i;

/** Sends files to the page that can float them. */
export type OpenFiles = (files: File[]) => void;

const FRAME = 1 / 60;
const SKIP = 10;

/** Pause, step and skip. It starts paused for those who have asked for less motion. */
export class Playback {
  readonly root: HTMLElement;
  readonly #toggle = button('', () => (this.paused = !this.paused));
  #paused = false;
  #owed = 0;
  /** The most that has been owed in this skip. */
  #asked = SKIP;

  constructor(restart: () => void) {
    const skip = button(`Skip ${SKIP} s`, () => (this.#asked = this.#owed += SKIP), { class: 'skip' });
    const reset = button('Reset', () => {
      this.cancelSkip();
      restart();
    });
    this.root = element(
      'div',
      { class: 'transport' },
      this.#toggle,
      button('Step', () => this.step()),
      skip,
      reset,
    );
    this.paused = prefersStillness();
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    this.#toggle.textContent = paused ? 'Play' : 'Pause';
  }

  cancelSkip(): void {
    this.#owed = 0;
  }

  step(): void {
    this.paused = true;
    this.#owed += FRAME;
  }

  /** Calls `advance` with the time that has passed, in slices, and says whether any did. */
  run(seconds: number, advance: (seconds: number) => void): boolean {
    const moves = !this.#paused || this.#owed > 1e-9;
    // A slow machine runs in slow motion, and stays responsive.
    if (!this.#paused) advance(Math.min(seconds, 3 * FRAME));
    const deadline = performance.now() + 400;
    for (; this.#owed > 1e-9 && performance.now() < deadline; this.#owed -= FRAME) advance(FRAME);
    this.root.ariaBusy = String(this.#owed > 1e-9);
    if (this.#owed > 1e-9) this.root.style.setProperty('--done', `${100 - (95 * this.#owed) / this.#asked}%`);
    return moves;
  }

  /** Space pauses, and a full stop steps. */
  handles(event: KeyboardEvent): boolean {
    if (event.key === ' ') this.paused = !this.paused;
    else if (event.key === '.') this.step();
    return event.key === ' ' || event.key === '.';
  }
}
