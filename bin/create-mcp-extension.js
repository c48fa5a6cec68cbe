#!/usr/bin/env node
require("node:module").enableCompileCache?.();
require("../dist/bundle/cli.cjs").runInProcess(["create", ...process.argv.slice(2)]);
