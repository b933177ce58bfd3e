const CHANNELS = 3;

/** Whether a shape covers a point. Both axes run from -1 to 1 across it, and y runs down. */
export type Outline = (x: number, y: number) => boolean;

export const SQUARE: Outline = () => true;
export const DISC: Outline = (x, y) => x * x + y * y <= 1;
export const DIAMOND: Outline = (x, y) => Math.abs(x) + Math.abs(y) <= 1;
export const TRIANGLE: Outline = (x, y) => 2 * Math.abs(x) <= y + 1;

/** Pixels row by row, each a byte of red, green and blue. Colours are written 0xRRGGBB. */
export class Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint8Array(width * height * CHANNELS);
  }

  /** Draws a shape that reaches `radius` pixels each way from its centre. */
  draw(outline: Outline, x: number, y: number, radius: number, colour: number): void {
    const [left, right] = [Math.max(0, Math.round(x - radius)), Math.min(this.width, Math.round(x + radius))];
    const [top, bottom] = [Math.max(0, Math.round(y - radius)), Math.min(this.height, Math.round(y + radius))];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (!outline((column + 0.5 - x) / radius, (row + 0.5 - y) / radius)) continue;
        const at = (row * this.width + column) * CHANNELS;
        this.pixels[at] = colour >> 16;
        this.pixels[at + 1] = colour >> 8;
        this.pixels[at + 2] = colour;
      }
    }
  }
}
