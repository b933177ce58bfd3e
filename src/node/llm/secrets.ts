// Keeps the key out of everything that is shown or stored.
import { unescape as decoded } from "node:querystring";
import { InputError } from "../../core/errors.js";

/** Local servers take any word as a key, such as "none" or "ollama". Hiding that would garble ordinary text. */
const SHORTEST_SECRET = 7;
/** Some gateways take their key as a part of the path. */
const LIKE_A_KEY = /^sk-|^(?=.*\d)[\w-]{20,}$/;
const KEY_PARAMETER = /[?&]\s*(?:openai)?[_-]?(?:api)?[_-]?(?:key|token|(?:base)?[_-]?url)\s*=/i;

/** The key, and whatever in the server's address may be one, as they are and as a server may echo them. */
function secrets(): string[] {
  const { OPENAI_API_KEY: key = "", OPENAI_BASE_URL: address = "" } = process.env;
  const given = [key.trim()];
  if (URL.canParse(address)) {
    const { username, password, pathname, searchParams } = new URL(address);
    given.push(decoded(password || username), ...searchParams.values());
    given.push(...pathname.split("/").filter((part) => LIKE_A_KEY.test(part)));
    if (password || username) given.push(Buffer.from(decoded(`${username}:${password}`)).toString("base64"));
  }
  const long = given.filter((secret) => secret.length >= SHORTEST_SECRET);
  return long.flatMap((secret) => [secret, encodeURIComponent(secret), secret.replaceAll("/", "\\/")]);
}

export function redact(text: string): string {
  return secrets().reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text);
}

/** Call it before anything quotes a model's spec. */
export function refuseKeyIn(spec: string): void {
  if (redact(spec) === spec && !KEY_PARAMETER.test(spec)) return;
  throw new InputError(
    "A spec is shown in results and replays, so it may hold neither a key nor a server's address. " +
      "Give them in the environment variables OPENAI_API_KEY and OPENAI_BASE_URL.",
  );
}
