// The arithmetic of layered networks, four floats at a time. Matrices are row-major, and addresses are in bytes.
// Multiplying and adding stay apart, never fused, so that every machine rounds alike.

export function reservedBytes(): usize {
  return __heap_base;
}

function plusProduct(sum: v128, left: v128, right: v128): v128 {
  return f32x4.add(sum, f32x4.mul(left, right));
}

/** Adds 4 rows and 8 columns of a product. Those sums, and what is being added to them, just fill the registers. */
function addTile(
  out: usize,
  pitch: usize,
  left: usize,
  rowStep: usize,
  innerStep: usize,
  right: usize,
  end: usize,
): void {
  let near0 = v128.load(out);
  let far0 = v128.load(out, 16);
  let near1 = v128.load(out + pitch);
  let far1 = v128.load(out + pitch, 16);
  let near2 = v128.load(out + 2 * pitch);
  let far2 = v128.load(out + 2 * pitch, 16);
  let near3 = v128.load(out + 3 * pitch);
  let far3 = v128.load(out + 3 * pitch, 16);
  let at = left;
  for (let from = right; from < end; from += pitch) {
    const near = v128.load(from);
    const far = v128.load(from, 16);
    let factor = v128.load_splat<f32>(at);
    near0 = plusProduct(near0, factor, near);
    far0 = plusProduct(far0, factor, far);
    factor = v128.load_splat<f32>(at + rowStep);
    near1 = plusProduct(near1, factor, near);
    far1 = plusProduct(far1, factor, far);
    factor = v128.load_splat<f32>(at + 2 * rowStep);
    near2 = plusProduct(near2, factor, near);
    far2 = plusProduct(far2, factor, far);
    factor = v128.load_splat<f32>(at + 3 * rowStep);
    near3 = plusProduct(near3, factor, near);
    far3 = plusProduct(far3, factor, far);
    at += innerStep;
  }
  v128.store(out, near0);
  v128.store(out, far0, 16);
  v128.store(out + pitch, near1);
  v128.store(out + pitch, far1, 16);
  v128.store(out + 2 * pitch, near2);
  v128.store(out + 2 * pitch, far2, 16);
  v128.store(out + 3 * pitch, near3);
  v128.store(out + 3 * pitch, far3, 16);
}

/** out += left x right, where left is rows x inner. Rows come in fours and columns in eights. */
export function addProduct(out: usize, left: usize, right: usize, rows: usize, inner: usize, columns: usize): void {
  const pitch = columns * 4;
  for (let column: usize = 0; column < pitch; column += 32) {
    for (let row: usize = 0; row < rows; row += 4) {
      const end = right + inner * pitch;
      addTile(out + row * pitch + column, pitch, left + row * inner * 4, inner * 4, 4, right + column, end);
    }
  }
}

/** The same, with `left` stored as inner x rows. */
export function addCrossProduct(
  out: usize,
  left: usize,
  right: usize,
  rows: usize,
  inner: usize,
  columns: usize,
): void {
  const pitch = columns * 4;
  for (let row: usize = 0; row < rows; row += 4) {
    for (let column: usize = 0; column < pitch; column += 32) {
      addTile(out + row * pitch + column, pitch, left + row * 4, 4, rows * 4, right + column, right + inner * pitch);
    }
  }
}

export function fillRows(out: usize, row: usize, rows: usize, columns: usize): void {
  const pitch = columns * 4;
  for (let start = out; start < out + rows * pitch; start += pitch) {
    for (let at: usize = 0; at < pitch; at += 16) v128.store(start + at, v128.load(row + at));
  }
}

export function addRows(sum: usize, matrix: usize, rows: usize, columns: usize): void {
  const pitch = columns * 4;
  for (let start = matrix; start < matrix + rows * pitch; start += pitch) {
    for (let at: usize = 0; at < pitch; at += 16) {
      v128.store(sum + at, f32x4.add(v128.load(sum + at), v128.load(start + at)));
    }
  }
}

/** Zeroes each value whose gate is 0 or less. With the values as their own gates, this is ReLU. */
export function gate(values: usize, gates: usize, count: usize): void {
  for (let at: usize = 0; at < count * 4; at += 16) {
    const isShut = f32x4.le(v128.load(gates + at), f32x4.splat(0));
    v128.store(values + at, v128.andnot(v128.load(values + at), isShut));
  }
}
