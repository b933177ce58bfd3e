import { onTestFinished } from "vitest";
import { type StandIn, startStandIn } from "./stand-in.js";

export const KEY = "sk-test/0123456789abcdef";

/** Sets or clears environment variables until the present test ends. */
export function useEnvironment(values: Readonly<Record<string, string | undefined>>): void {
  function set(name: string, value: string | undefined): void {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
  for (const [name, value] of Object.entries(values)) {
    const before = process.env[name];
    onTestFinished(() => set(name, before));
    set(name, value);
  }
}

/** A stand-in server that the environment names until the present test ends. */
export async function useServer(respond?: Parameters<typeof startStandIn>[0]): Promise<StandIn> {
  const server = await startStandIn(respond);
  onTestFinished(() => server.close());
  useEnvironment({ OPENAI_BASE_URL: server.url, OPENAI_API_KEY: KEY });
  return server;
}
