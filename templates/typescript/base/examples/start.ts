// Starts the example server on stdio or, with `--http PORT`, on HTTP.
import "../src/generated/harness/start.js";
