import { checkSandbox } from "../check.js";

/** Whether the tests that need a sandbox are left out, which it then says. Under CI they never are. */
export async function lacksSandbox(): Promise<boolean> {
  try {
    await checkSandbox();
    return false;
  } catch (error) {
    if (process.env.CI) throw error;
    process.stderr.write(`The sandbox's tests are skipped. ${(error as Error).message}\n`);
    return true;
  }
}
