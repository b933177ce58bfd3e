// What a host says. An entrant's host runs a stranger's code, which may say anything in its place.
import { z } from "zod";
import { ProcessError } from "./process-error.js";

/** A file for the Node host, with the parameters of its spec. */
export interface HostedSource {
  readonly file: string;
  readonly kind: "module" | "trained" | "onnx";
  readonly params: Readonly<Record<string, string>>;
}

const MOST_PARAMS = 1000;

/** Of a policy that it has loaded. */
export const FACTS = z.object({
  /** The defaults of its parameters, if it declares any. */
  params: z
    .record(z.string(), z.unknown())
    .refine((params) => Object.keys(params).length <= MOST_PARAMS)
    .nullable(),
  /** False for a policy that has no way to hear of them. */
  takesParams: z.boolean(),
  /** Whether the host has read its spec's parameters, so that `control` and `encoding` are final. */
  hasReadSpec: z.boolean().optional(),
  readsState: z.boolean(),
  /** Its attributes of these names, where they are text. */
  control: z.string().nullable(),
  encoding: z.string().nullable(),
});
export type Facts = z.output<typeof FACTS>;

/** In place of an answer. A refusal is the user's to mend, and no fault of an episode. */
export const FAILURE = z.object({
  failure: z.enum(["error", "timeout", "crash", "refusal"]),
  reason: z.string(),
  traceback: z.string().optional(),
});

export const NONSENSE = "It wrote what is no answer on descriptor 3, which is its host's. Leave that alone.";

export function checked<Answer>(schema: z.ZodType<Answer>, answer: unknown): Answer {
  const { data, success } = schema.safeParse(answer);
  if (!success) throw new ProcessError(NONSENSE);
  return data;
}
