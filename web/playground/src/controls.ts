import { densities } from 'metacenter';
import { button, element } from './dom';
import { clamped } from './figures';
import {
  CHOICES,
  type ChoiceKey,
  type NumberKey,
  RANGES,
  type Settings,
  type Store,
  WHOLE_NUMBERS,
} from './settings';

interface FieldOptions {
  label: string;
  unit?: string;
  /** What the setting is multiplied by to be shown. */
  times?: number;
  /** What an empty field says. It then stands for 0. */
  placeholder?: string;
}

interface SliderOptions extends FieldOptions {
  /** Without it the scale is logarithmic. */
  step?: number;
  named?: Record<string, number | ((settings: Settings) => number)>;
}

/** A number that can be typed. The browser refuses one that is out of range, and says why. */
export class Field {
  readonly root: HTMLElement;
  readonly #input: HTMLInputElement;
  readonly #show: () => void;
  #times: number;

  constructor(store: Store, key: NumberKey, { label, unit = '', times = 1, placeholder = '' }: FieldOptions) {
    const step = WHOLE_NUMBERS.includes(key) ? '1' : 'any';
    const input = (this.#input = element('input', { type: 'number', step, placeholder }));
    const shown = (value: number): string =>
      String(Number((value * this.#times).toPrecision(this.#times === 1 ? 15 : 3)));
    this.#times = times;
    this.#show = () => {
      [input.min, input.max] = RANGES[key].map(shown);
      input.value = placeholder && store.now[key] === 0 ? '' : shown(store.now[key]);
    };
    input.required = !placeholder;
    input.addEventListener('change', () => this.#enter(store, key));
    input.addEventListener('blur', this.#show);
    store.watch([key], this.#show);
    this.#show();
    this.root = element('label', { class: 'field' }, label, element('span', {}, input, unit));
  }

  set times(times: number) {
    this.#times = times;
    this.#show();
  }

  #enter(store: Store, key: NumberKey): void {
    const [least, most] = RANGES[key];
    if (this.#input.reportValidity())
      store.set({ [key]: clamped(Number(this.#input.value) / this.#times, least, most) });
  }
}

/** A field with a slider under it, and buttons for well-known values. */
export function slider(
  store: Store,
  key: NumberKey,
  options: SliderOptions,
  field = new Field(store, key, options),
): HTMLElement {
  const [{ label, step, named = {} }, [least, most]] = [options, RANGES[key]];
  const toScale = (value: number): number => (step ? value : 50 * Math.log(value / least));
  const [min, max] = RANGES[key].map((end) => String(Math.ceil(toScale(end) * 1e6) / 1e6));
  const input = element('input', { type: 'range', 'aria-label': label, min, max, step: String(step ?? 1) });
  const chips = Object.entries(named).map(([name, known]) => {
    const value = (): number => (typeof known === 'number' ? known : known(store.now));
    return { value, chip: button(name, () => store.set({ [key]: value() })) };
  });
  const show = (): void => {
    input.value = String(toScale(store.now[key]));
    input.ariaValueText = `${field.root.querySelector('input')!.value} ${options.unit ?? ''}`;
    for (const { value, chip } of chips) chip.ariaPressed = String(value() === store.now[key]);
  };
  input.addEventListener('input', () => {
    const value = step
      ? input.valueAsNumber
      : Number((least * Math.exp(input.valueAsNumber / 50)).toPrecision(3));
    store.set({ [key]: Math.min(value, most) });
  });
  // After a drag, the arrow keys belong to the picture again.
  input.addEventListener('pointerup', () => input.blur());
  store.watch([key, 'fluid'], show);
  show();
  const row =
    chips.length > 0 ? [element('div', { class: 'choices' }, ...chips.map(({ chip }) => chip))] : [];
  return element('div', { class: 'slider' }, field.root, input, ...row);
}

export function densitySlider(
  store: Store,
  key: NumberKey,
  water: (settings: Settings) => number,
): HTMLElement {
  const { pine, oak, ice, human, steel } = densities();
  return slider(store, key, {
    label: 'Density',
    unit: 'kg/m³',
    named: { Pine: pine, Oak: oak, Ice: ice, Human: human, 'Same as water': water, Steel: steel },
  });
}

/** A row of buttons, of which one is down. */
export function choices<K extends ChoiceKey>(
  store: Store,
  key: K,
  label: string,
  names: Record<Settings[K], string>,
  choose = (value: Settings[K]): void => store.set({ [key]: value }),
): HTMLElement {
  const values = Object.keys(names) as Settings[K][];
  const buttons = values.map((value) => button(names[value], () => choose(value)));
  const show = (): void =>
    values.forEach((value, index) => (buttons[index].ariaPressed = String(value === store.now[key])));
  store.watch([key], show);
  show();
  return element('div', { class: 'choices', role: 'group', 'aria-label': label }, ...buttons);
}

export function select(store: Store, key: ChoiceKey, label: string): HTMLElement {
  const options = CHOICES[key].map(
    (value) => new Option(value === 'auto' ? 'As the file says' : value, value),
  );
  const input = element('select', {}, ...options);
  const show = (): void => void (input.value = store.now[key]);
  input.addEventListener('change', () => store.set({ [key]: input.value }));
  store.watch([key], show);
  show();
  return element('label', { class: 'select' }, label, input);
}

export function checkbox(store: Store, key: 'showForces' | 'mirror', label: string): HTMLElement {
  const input = element('input', { type: 'checkbox' });
  const show = (): void => void (input.checked = store.now[key]);
  input.addEventListener('change', () => store.set({ [key]: input.checked }));
  store.watch([key], show);
  show();
  return element('label', { class: 'check' }, input, label);
}

/** `atDesk` is about the keys and the mouse, and is left out on a touch screen. */
export function hint(text: string, atDesk?: string): HTMLElement {
  return element(
    'p',
    { class: 'hint' },
    text,
    atDesk ? element('span', { class: 'desk' }, ` ${atDesk}`) : '',
  );
}

export function filePicker(label: string, take: (files: File[]) => void): HTMLElement {
  const input = element('input', { type: 'file', multiple: '' });
  input.addEventListener('change', () => {
    take([...(input.files ?? [])]);
    input.value = '';
  });
  return element('label', { class: 'button drop' }, label, input);
}

/** Shows a part of the page only while the settings call for it. */
export function shownWhile(
  store: Store,
  key: keyof Settings,
  isWanted: (settings: Settings) => boolean,
  part: HTMLElement,
): HTMLElement {
  const show = (): void => void (part.hidden = !isWanted(store.now));
  store.watch([key], show);
  show();
  return part;
}

/** Each entry is a sign, what it stands for, and its colour. */
export function legend(entries: [string, string, string][]): HTMLElement {
  const entry = ([sign, name, color]: string[]): HTMLElement =>
    element('span', {}, element('b', { style: `color: ${color}` }, sign), name);
  return element('div', { class: 'legend' }, ...entries.map(entry));
}

/** It opens over the page, because the panel is too narrow for code. */
export function showCode(code: string): HTMLElement {
  const listing = element('pre', { tabindex: '0' }, code);
  const copy = button('Copy', () => {
    getSelection()?.selectAllChildren(listing);
    // If the browser refuses, the code stays selected for the visitor to copy.
    navigator.clipboard?.writeText(code).then(
      () => (copy.textContent = 'Copied'),
      () => undefined,
    );
  });
  const close = button('Close', () => dialog.close(), { class: 'primary', autofocus: '' });
  const dialog = element(
    'dialog',
    { 'aria-label': 'Code', closedby: 'any' },
    listing,
    element('div', { class: 'choices' }, close, copy),
  );
  // Its keys are not for the tour or the helm.
  dialog.addEventListener('keydown', (event) => event.stopPropagation());
  const open = button('Show the code', () => ((copy.textContent = 'Copy'), dialog.showModal()));
  return element('div', {}, open, dialog);
}

export function figureList(rows: Record<string, string>): HTMLElement {
  return element(
    'dl',
    {},
    ...Object.entries(rows).flatMap(([name, figure]) => [element('dt', {}, name), element('dd', {}, figure)]),
  );
}
