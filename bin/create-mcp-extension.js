#!/usr/bin/env node
require("./load.js").run(["create", ...process.argv.slice(2)]);
