#!/usr/bin/env node
import { runInProcess } from "../dist/bundle/cli.js";

await runInProcess(process.argv.slice(2));
