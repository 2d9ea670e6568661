import { densities } from 'metacenter';
import { button, element } from './dom';
import { CHOICES, type ChoiceKey, type NumberKey, RANGES, type Settings, type Store } from './settings';

interface SliderOptions {
  label: string;
  say: (value: number) => string;
  /** Without it the scale is logarithmic. */
  step?: number;
  named?: Record<string, number>;
}

export function slider(
  store: Store,
  key: NumberKey,
  { label, say, step, named = {} }: SliderOptions,
): HTMLElement {
  const toScale = (value: number): number => (step ? value : 50 * Math.log(value / RANGES[key][0]));
  const [min, max] = RANGES[key].map((end) => String(Math.ceil(toScale(end) * 1e6) / 1e6));
  const input = element('input', { type: 'range', id: key, min, max, step: String(step ?? 1) });
  const figure = element('span', { 'aria-hidden': 'true' });
  const chips = Object.entries(named).map(([name, value]) => button(name, () => store.set({ [key]: value })));
  const show = (): void => {
    const value = store.now[key];
    input.value = String(toScale(value));
    input.ariaValueText = figure.textContent = say(value);
    Object.values(named).forEach((known, index) => (chips[index].ariaPressed = String(known === value)));
  };
  input.addEventListener('input', () => {
    const value = step
      ? input.valueAsNumber
      : Number((RANGES[key][0] * Math.exp(input.valueAsNumber / 50)).toPrecision(3));
    store.set({ [key]: Math.min(value, RANGES[key][1]) });
  });
  store.watch([key], show);
  show();
  const row = chips.length > 0 ? [element('div', { class: 'choices' }, ...chips)] : [];
  return element('div', { class: 'slider' }, element('label', { for: key }, label, figure), input, ...row);
}

export function densitySlider(store: Store, key: NumberKey): HTMLElement {
  const { pine, oak, ice, human, steel } = densities();
  return slider(store, key, {
    label: 'Density',
    say: (density) => `${density} kg/m³`,
    named: { Pine: pine, Oak: oak, Ice: ice, Human: human, Steel: steel },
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

export function hint(text: string): HTMLElement {
  return element('p', { class: 'hint' }, text);
}
