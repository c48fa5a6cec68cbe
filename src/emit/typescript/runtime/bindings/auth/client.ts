export { declareFlow, FLOWS, type Flow } from "../runtime/auth/flows.js";
export {
  type ClientCredentials,
  type Credentials,
  type EnterpriseCredentials,
  providerFor,
} from "../runtime/auth/providers.js";
export { identifierUrl, secureUrl } from "../runtime/auth/secure-url.js";
