/** A model can be asked no more: its server stays broken or refuses, or a cap is reached. It is no fault of its play. */
export class ModelError extends Error {
  override readonly name = "ModelError";
}
