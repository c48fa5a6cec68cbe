import { EXTENSION } from "../extension.js";
import { type AuthDefinition, createServerAuth, type ServerAuth } from "../runtime/auth/gate.js";

export type { Flow } from "../runtime/auth/flows.js";
export type { AuthDefinition, Gate, ServerAuth } from "../runtime/auth/gate.js";
export { identityOf } from "../runtime/auth/token-verifier.js";

/** Rejects if the issuer is unsafe or out of reach, so that no server starts without it. */
export function defineServerAuth(definition: AuthDefinition): Promise<ServerAuth> {
  return createServerAuth(EXTENSION, definition);
}
