#!/usr/bin/env node
require("node:module").enableCompileCache?.();
require("../dist/bundle/cli.cjs").runInProcess(process.argv.slice(2));
