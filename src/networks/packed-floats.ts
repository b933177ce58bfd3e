import { InputError } from "../core/errors.js";

/** Float32 numbers as little-endian base64, which loses no bit. */
export function packFloats(floats: Float32Array): string {
  const bytes = new Uint8Array(floats.buffer, floats.byteOffset, floats.byteLength);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Refuses text that is not exactly `count` finite numbers. It must have passed zod's base64 check. */
export function unpackFloats(text: string, count: number): Float32Array {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const floats = bytes.length === count * Float32Array.BYTES_PER_ELEMENT ? new Float32Array(bytes.buffer) : undefined;
  if (floats?.every(Number.isFinite)) return floats;
  throw new InputError(`The network is damaged: it does not hold the ${count} finite numbers that its sizes call for.`);
}
