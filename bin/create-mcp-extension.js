#!/usr/bin/env node
import { main } from "../dist/bundle/cli.js";

await main(["create", ...process.argv.slice(2)]);
