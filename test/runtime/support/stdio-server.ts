import { serveStdio } from "../../../src/runtime/core/serve-stdio.js";
import { createServerFactory } from "./server.js";
import { extensionsFor } from "./servers.js";

serveStdio(createServerFactory(extensionsFor(JSON.parse(process.argv[2] ?? ""))));
