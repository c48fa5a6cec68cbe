#!/usr/bin/env node
import { runInProcess } from "../dist/bundle/cli.js";

await runInProcess(["create", ...process.argv.slice(2)]);
