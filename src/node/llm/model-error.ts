/** A model can be asked no more: its server stays broken or refuses, or a cap is reached. It is no fault of its play. */
export class ModelError extends Error {
  override readonly name = "ModelError";
}

/** One that the spec brought on itself, by reaching its cap or by asking what the server cannot take. */
export class SpecError extends ModelError {}
