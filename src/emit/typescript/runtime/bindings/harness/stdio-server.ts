import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServerFactory } from "../../../examples/server.js";
import { extensionsFor } from "./servers.js";

serveStdio(createServerFactory(extensionsFor(JSON.parse(process.argv[2] ?? ""))));
