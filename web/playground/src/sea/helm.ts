import { button, element } from '../dom';

const WAYS = {
  ahead: ['↑', 'ArrowUp', 'w'],
  port: ['←', 'ArrowLeft', 'a'],
  astern: ['↓', 'ArrowDown', 's'],
  starboard: ['→', 'ArrowRight', 'd'],
};
type Way = keyof typeof WAYS;

/** A slider or a field that has the keyboard keeps the arrow keys. */
function isForControl({ target, key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
  const usesArrows = target instanceof HTMLInputElement && target.type !== 'checkbox';
  return ctrlKey || metaKey || shiftKey || (usesArrows && key.startsWith('Arrow'));
}

/** Four ways to hold: with the keys, or with the buttons of a pad that lies on the picture. */
export class Helm {
  readonly pad = element('div', { class: 'pad' });
  readonly #held = new Set<Way>();

  /** `names` say what up and down do. */
  constructor(names: Partial<Record<Way, string>> = {}) {
    (Object.keys(WAYS) as Way[]).forEach((way, index) => {
      const [arrow, ...keys] = WAYS[way];
      const key = button(arrow, () => undefined, {
        'aria-label': names[way] ?? way,
        style: `grid-area: ${'abcd'[index]}`,
        tabindex: '-1',
      });
      key.addEventListener('pointerdown', (event) => {
        key.setPointerCapture(event.pointerId);
        this.#held.add(way);
      });
      key.addEventListener('lostpointercapture', () => this.#held.delete(way));
      this.pad.append(key);
      const isOurs = ({ key }: KeyboardEvent): boolean =>
        keys.includes(key) || keys.includes(key.toLowerCase());
      addEventListener('keydown', (event) => {
        if (!isOurs(event) || isForControl(event) || !this.pad.isConnected) return;
        this.#held.add(way);
        event.preventDefault();
      });
      addEventListener('keyup', (event) => isOurs(event) && this.#held.delete(way));
    });
    addEventListener('blur', () => this.#held.clear());
  }

  /** 1 for ahead, and −1 for astern. */
  get forward(): number {
    return Number(this.#held.has('ahead')) - Number(this.#held.has('astern'));
  }

  /** 1 for starboard, and −1 for port. */
  get turn(): number {
    return Number(this.#held.has('starboard')) - Number(this.#held.has('port'));
  }
}
