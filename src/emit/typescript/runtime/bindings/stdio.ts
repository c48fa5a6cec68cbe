export { serveStdio } from "./runtime/core/serve-stdio.js";
