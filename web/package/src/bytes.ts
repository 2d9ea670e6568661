/** `name` is what an error calls them. */
export function bytesOf(bytes: Uint8Array | ArrayBuffer, name: string): Uint8Array {
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  throw new Error(`${name} must be a Uint8Array or an ArrayBuffer`);
}

/** JavaScript's own part of a snapshot. JSON has no infinity, which a pool's corner may be. */
export function encoded(value: unknown): Uint8Array {
  const kept = (_: string, part: unknown): unknown =>
    part === Infinity || part === -Infinity ? String(part) : part;
  return new TextEncoder().encode(JSON.stringify(value, kept));
}

export function decoded<T>(bytes: Uint8Array): T {
  const text = new TextDecoder().decode(bytes);
  const read = (_: string, part: unknown): unknown =>
    part === 'Infinity' || part === '-Infinity' ? Number(part) : part;
  return JSON.parse(text, text.includes('Infinity') ? read : undefined) as T;
}
