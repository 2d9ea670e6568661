type Child = Node | string;

/** Strings among the children stay text. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(
  label: string,
  act: () => void,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const made = element('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', act);
  return made;
}

export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** A banner over the page, until it is dismissed or replaced. An empty message takes it down. */
export function notify(message: string): void {
  const notice = document.querySelector<HTMLElement>('#notice')!;
  notice.replaceChildren(
    element('span', {}, message),
    button('Dismiss', () => (notice.hidden = true)),
  );
  notice.hidden = !message;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function prefersStillness(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
