import { createClientExtension } from "../src/client.js";
import { loadCredentials } from "./dev-issuer/credentials-file.js";
import { connectWatched } from "./watched-client.js";

try {
  const [url, tool = "greet"] = process.argv.slice(2);
  if (!url)
    throw new Error("Give the server's URL, and after it a tool's name unless it is greet.");
  for (const credentials of loadCredentials()) {
    console.log(`\n# The ${credentials.flow} flow\n`);
    const client = await connectWatched(url, credentials, [createClientExtension()]);
    await client.callTool({ name: tool }).finally(() => client.close());
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
