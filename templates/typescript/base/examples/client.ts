// For your own scripts: connects a client to a server, in a protocol version of your choice.
export { connectClient, REVISIONS, type Revision } from "../src/generated/harness/client.js";
