#!/usr/bin/env node
const { tool } = require("./load.js").load("create");

tool.runInProcess(["create", ...process.argv.slice(2)]);
