// Stands in for the MCP SDK's own shims in the bundle. Those bring a JSON Schema validator as large as the rest of the
// SDK, for questions that a server puts to its user. Ours puts none, and zod checks its tools' arguments.
export { default as process } from "node:process";

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("This bundle holds no JSON Schema validator.");
  }
}
