/** For options that WebAssembly never sees, the check that it makes of all others. */
export function refuseOtherKeys(options: object, name: string, known: readonly string[]): void {
  const other = Object.keys(options).find((key) => !known.includes(key));
  if (other !== undefined)
    throw new Error(`unknown key '${other}' in ${name}; the choices are ${known.join(', ')}`);
}
