/** Converts between bytes and text. */

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} hex */
export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** @param {string} text */
export function ascii(text) {
  return new TextEncoder().encode(text);
}

export function freshRandomness() {
  return toHex(crypto.getRandomValues(new Uint8Array(32)));
}
