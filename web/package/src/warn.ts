const said = new Set<string>();

/** For a call that has no result to carry a warning. It may be made in every frame, so each is printed once. */
export function warn(message: string | undefined): void {
  if (message === undefined || said.has(message)) return;
  if (said.size < 1000) said.add(message);
  console.warn(`metacenter: ${message}`);
}
