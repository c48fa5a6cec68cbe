import { embedView } from "../src/generated/app/build.js";

// Runs after tsc, so that the published library needs neither esbuild nor view/.
await embedView(new URL("../dist/", import.meta.url));
