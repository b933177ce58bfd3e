// What the page needs of a browser. The loader checks it before anything else runs.

/** The first versions with every feature below. The build lowers the page's syntax and CSS to them. */
export const OLDEST_BROWSERS = { Chrome: "111", Firefox: "121", Safari: "16.4" } as const;

const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
/** The same with one section, which declares a function type that returns a v128. */
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 96, 0, 1, 123];

/** Compiles, since a setting may forbid that and still leave `WebAssembly.validate` to say yes. */
const compiles = (bytes: number[]): unknown => new WebAssembly.Module(Uint8Array.from(bytes));

/** Where a feature is missing, its test gives something falsy or throws. */
const FEATURES: Readonly<Record<string, () => unknown>> = {
  WebAssembly: () => compiles(EMPTY_MODULE),
  "WebAssembly SIMD": () => compiles(SIMD_MODULE),
  "web workers": () => Worker,
  DecompressionStream: () => DecompressionStream,
  OffscreenCanvas: () => new OffscreenCanvas(1, 1).getContext("2d"),
  "the canvas's roundRect()": () => CanvasRenderingContext2D.prototype.roundRect,
  "the dialog element": () => HTMLDialogElement.prototype.showModal,
  "JavaScript's array methods of 2023": () => Array.prototype.toSorted,
  "CSS :has()": () => CSS.supports("selector(:has(a))"),
  "CSS color-mix()": () => CSS.supports("color", "color-mix(in srgb, red, blue)"),
  "CSS container queries": () => CSS.supports("container-type", "inline-size"),
  "the CSS unit dvh": () => CSS.supports("height", "1dvh"),
};

export function missingFeatures(): string[] {
  return Object.keys(FEATURES).filter((name) => {
    try {
      return !FEATURES[name]();
    } catch {
      return true;
    }
  });
}
