/** A deep copy of an argument that is used again later, by when its owner may have changed it. */
export function copyOf<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as T;
  if (ArrayBuffer.isView(value)) return (value as unknown as Uint8Array).slice() as T;
  // Three.js keeps a quaternion's parts behind getters.
  const keys =
    'x' in value && 'y' in value ? ['x', 'y', 'z', 'w'].filter((key) => key in value) : Object.keys(value);
  return Object.fromEntries(keys.map((key) => [key, copyOf(value[key as keyof T])])) as T;
}
