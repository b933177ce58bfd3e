// The package has no types. Node finds no named exports in its main file, so we import its module.
declare module "gifenc/dist/gifenc.esm.js" {
  /** Red, green and blue of each colour. */
  export type Palette = number[][];

  interface FrameOptions {
    readonly first: boolean;
    readonly palette: Palette;
    /** In milliseconds. */
    readonly delay: number;
    readonly transparent: boolean;
    readonly transparentIndex: number;
    readonly dispose: number;
  }

  export function GIFEncoder(options: { readonly auto: boolean }): {
    writeHeader(): void;
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
    reset(): void;
  };
  export function quantize(rgba: Uint8Array, mostColours: number): Palette;
  export function applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
}
