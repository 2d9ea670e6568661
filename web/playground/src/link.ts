// A link's fragment is VERSION.SETTINGS.CHECK: the settings are JSON in URL-safe base 64, and the check is their
// 32-bit FNV-1a hash in base 36.

import {
  CHOICES,
  DEFAULTS,
  FARTHEST_CORNER,
  MOST_CORNERS,
  RANGES,
  type Settings,
  WHOLE_NUMBERS,
} from './settings';

const VERSION = 1;
const DAMAGED = 'This link is damaged, perhaps cut short when it was copied';

function check(text: string): string {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

export function toFragment(settings: Settings): string {
  const text = btoa(JSON.stringify(settings)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `#${VERSION}.${text}.${check(text)}`;
}

function isAllowed(key: string, value: unknown): boolean {
  if (Object.hasOwn(CHOICES, key))
    return (CHOICES[key as keyof typeof CHOICES] as readonly unknown[]).includes(value);
  if (Object.hasOwn(RANGES, key)) {
    const [least, most] = RANGES[key as keyof typeof RANGES];
    return (
      typeof value === 'number' &&
      value >= least &&
      value <= most &&
      (!WHOLE_NUMBERS.includes(key) || value % 1 === 0)
    );
  }
  if (key !== 'outline') return Object.hasOwn(DEFAULTS, key) && typeof value === 'boolean';
  const isNear = (at: unknown): boolean => typeof at === 'number' && Math.abs(at) <= FARTHEST_CORNER;
  return (
    Array.isArray(value) && value.length <= 2 * MOST_CORNERS && value.length % 2 === 0 && value.every(isNear)
  );
}

function parse(text: string): object {
  try {
    const parsed: unknown = JSON.parse(atob(text.replaceAll('-', '+').replaceAll('_', '/')));
    return typeof parsed === 'object' && parsed !== null ? parsed : { '': null };
  } catch {
    throw new Error(DAMAGED);
  }
}

export function fromFragment(fragment: string): Settings {
  if (fragment.length <= 1) return DEFAULTS;
  const [, version, text, sum] = /^#(\d+)\.([\w-]*)\.?([a-z\d]*)/.exec(fragment) ?? [];
  if (Number(version) > VERSION) throw new Error('This link was made by a newer playground than this one');
  if (Number(version) !== VERSION || sum !== check(text)) throw new Error(DAMAGED);
  const stored = parse(text);
  const wrong = Object.entries(stored).find(([key, value]) => !isAllowed(key, value));
  if (wrong) throw new Error(`This link has a setting that cannot be used, “${wrong[0].slice(0, 40)}”`);
  return { ...DEFAULTS, ...stored };
}
