#!/usr/bin/env node
const { tool } = require("./load.js").load(process.argv[2]);

tool.runInProcess(process.argv.slice(2));
