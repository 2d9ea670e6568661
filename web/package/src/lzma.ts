// Unpacks raw LZMA with four bits of literal context and no position bits, as xtask writes it. WebAssembly packs a
// quarter smaller this way than with gzip, and a general decoder would take back much of that.

const EVEN = 1024;

class RangeDecoder {
  readonly #bytes: Uint8Array;
  #at = 1;
  #range = 0xffffffff;
  #code = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    while (this.#at < 5) this.#code = this.#code * 256 + bytes[this.#at++];
  }

  /** With the odds of a zero that are kept at `odds[index]`, and learns from it. */
  bit(odds: Uint16Array, index: number): number {
    const bound = (this.#range >>> 11) * odds[index];
    const bit = this.#code < bound ? 0 : 1;
    odds[index] += bit ? -(odds[index] >> 5) : (2 * EVEN - odds[index]) >> 5;
    return this.#narrow(bit, bound, bit ? this.#range - bound : bound);
  }

  evenBit(): number {
    const half = this.#range >>> 1;
    return this.#narrow(this.#code < half ? 0 : 1, half, half);
  }

  /** A number, highest bit first. */
  tree(odds: Uint16Array, start: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + this.bit(odds, start + node);
    return node - (1 << bits);
  }

  /** A number, lowest bit first. */
  reversed(odds: Uint16Array, start: number, bits: number): number {
    const [read, places] = [this.tree(odds, start, bits), bits - 1];
    let value = 0;
    for (let place = 0; place <= places; place++) value |= ((read >> place) & 1) << (places - place);
    return value;
  }

  length(odds: Uint16Array): number {
    if (!this.bit(odds, 0)) return this.tree(odds, 8, 3);
    return this.bit(odds, 1) ? 16 + this.tree(odds, 24, 8) : 8 + this.tree(odds, 16, 3);
  }

  #narrow(bit: number, bound: number, range: number): number {
    this.#code -= bit * bound;
    this.#range = range;
    if (range < 1 << 24) {
      this.#range *= 256;
      this.#code = this.#code * 256 + this.#bytes[this.#at++];
    }
    return bit;
  }
}

export function unpack(packed: Uint8Array, size: number): Uint8Array<ArrayBuffer> {
  const [input, output] = [new RangeDecoder(packed), new Uint8Array(size)];
  const [literals, kinds, slots, near, low, lengths, repeatLengths] = [
    16 * 768,
    72,
    256,
    128,
    16,
    280,
    280,
  ].map((count) => new Uint16Array(count).fill(EVEN));
  // The last four distances, less one; and what the last few packets were, as a number below twelve.
  const recent = [0, 0, 0, 0];
  let [at, state] = [0, 0];

  const literal = (): number => {
    const start = 768 * (at ? output[at - 1] >> 4 : 0);
    // After a match, the byte that would have come next guides the odds for as long as it agrees.
    let [node, guide] = [1, state < 7 ? -1 : output[at - recent[0] - 1]];
    for (let place = 7; place >= 0; place--) {
      const expected = guide < 0 ? -1 : (guide >> place) & 1;
      const bit = input.bit(literals, start + 256 * (expected + 1) + node);
      node = 2 * node + bit;
      if (bit !== expected) guide = -1;
    }
    return node - 256;
  };

  const distance = (length: number): number => {
    const slot = input.tree(slots, 64 * Math.min(length, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    let value = (2 | (slot & 1)) << bits;
    if (slot < 14) return value + input.reversed(near, value - slot, bits);
    for (let place = bits - 1; place >= 4; place--) value += input.evenBit() << place;
    return value + input.reversed(low, 0, 4);
  };

  while (at < size) {
    const asks = (question: number): number => input.bit(kinds, 12 * question + state);
    let length: number;
    if (!asks(0)) {
      output[at] = literal();
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    } else if (!asks(1)) {
      length = input.length(lengths);
      recent.unshift(distance(length));
      recent.pop();
      state = state < 7 ? 7 : 10;
    } else {
      const which = asks(2) && 1 + (asks(3) && 1 + asks(4));
      const isOneByte = which === 0 && !asks(5);
      recent.unshift(...recent.splice(which, 1));
      length = isOneByte ? -1 : input.length(repeatLengths);
      state = state >= 7 ? 11 : isOneByte ? 9 : 8;
    }
    for (const end = at + length + 2; at < end; at++) output[at] = output[at - recent[0] - 1];
  }
  return output;
}
