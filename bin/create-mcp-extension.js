#!/usr/bin/env node
const { tool } = require("./load.js").load();

tool.runInProcess(["create", ...process.argv.slice(2)]);
