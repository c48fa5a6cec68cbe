import { validatorFor } from "../runtime/core/validation.js";

/**
 * Says why `value` does not fit a JSON Schema without references, or gives undefined if it does.
 * It compiles no code, which a view's content security policy would forbid.
 */
export function findProblem(name: string, schema: object, value: unknown): string | undefined {
  return validatorFor({ $defs: { [name]: schema } })(name, value);
}
