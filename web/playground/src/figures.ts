export const DEGREE = Math.PI / 180;
/** In radians. Its multiples spread evenly, with no pattern. */
export const GOLDEN_ANGLE = 2.39996;

export function fixed(value: number, decimals: number): string {
  return (Number(value.toFixed(decimals)) + 0).toFixed(decimals).replace('-', '−');
}

export function degrees(radians: number, decimals = 1): string {
  return `${fixed(radians / DEGREE, decimals)}°`;
}

export function significant(value: number): string {
  return (value + 0).toLocaleString('en', { maximumSignificantDigits: 3 }).replace('-', '−');
}

export function whole(value: number): string {
  return Math.round(value).toLocaleString('en');
}

export function percent(share: number): string {
  return `${fixed(100 * share, 0)}%`;
}

/** `count` + 1 numbers, evenly spaced. */
export function range(from: number, to: number, count: number): number[] {
  return Array.from({ length: count + 1 }, (_, index) => from + ((to - from) * index) / count);
}

/** The same angle, from −π to π. */
export function wrapped(radians: number): number {
  return Math.atan2(Math.sin(radians), Math.cos(radians));
}

/** In the unit that keeps it short. */
export function length(metres: number): string {
  return Math.abs(metres) < 0.1 ? `${significant(1000 * metres)} mm` : `${significant(metres)} m`;
}

export function mass(kilograms: number): string {
  if (kilograms < 1) return `${significant(1000 * kilograms)} g`;
  return kilograms < 1e4 ? `${significant(kilograms)} kg` : `${significant(kilograms / 1000)} t`;
}

export function clamped(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
