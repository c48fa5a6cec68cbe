import { defineMessages } from "./message.js";

/** `lint` and `verify` say this alike. */
export const { unknownRevision } = defineMessages({
  unknownRevision: (date: string, { readAs }: { readAs: string }) => ({
    message: `This tool does not know protocol revision ${date}, and treats it as ${readAs}.`,
    hint: "Correct the date, or upgrade create-mcp-extension to have the differences checked.",
  }),
});
