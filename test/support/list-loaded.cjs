// For `node --require`: at the end, prints the files and the modules of Node that the run loaded.
process.on("exit", () => {
  const loaded = [...Object.keys(require.cache), ...process.moduleLoadList];
  require("node:fs").writeFileSync(process.env.LOADED_LIST, JSON.stringify(loaded));
});
