#!/usr/bin/env node
const { tool } = require("./load.js").load();

tool.runInProcess(process.argv.slice(2));
