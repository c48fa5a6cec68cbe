import { GENERATED_FOLDER, HARNESS_FOLDER } from "../../emit/typescript/runtime/files.js";
import type { MovedModule } from "../references.js";

/** A module of the harness that 0.1.0 or 0.2.0 wrote. The checksums are of its syntax, in format 2. */
export interface HarnessModule extends MovedModule {
  /** The forms for which the successor can stand in. */
  alike: string[];
  /** Those with other settings or transports than the successor's. */
  differing: string[];
}

function old(path: string, alike: string[], differing: string[] = []): HarnessModule {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const successor =
    name === "settings" ? `${GENERATED_FOLDER}/examples` : `${HARNESS_FOLDER}/${name}`;
  return { path, successor, alike, differing };
}

export const VERIFIER = "examples/verifier";

export const HARNESS_MODULES = [
  old("examples/client", ["34de20b698adc4b8"]),
  old("examples/start", ["7e84a79c8ccbb838", "495a635a5f7897b7"]),
  old(VERIFIER, ["98d8bf16ebabbe3b"]),
  old("examples/verify", ["2420b9f92634a2ce"]),
  old("examples/verify-client", ["8e8006ebe6531408"]),
  old("examples/wire", ["79cbd6071d94a14c"]),
  old("test/support/clients", ["c29d4b8d45cf1be2"]),
  old("test/support/connect", ["cd7760815a72f8ea"], ["f6bb93be533fd81b"]),
  old("test/support/servers", ["8044eaa69809f3ec"]),
  old("test/support/settings", ["428a140feb26f507"], ["145c5e841692d2b9"]),
  old("test/support/stdio-server", ["f06bdb7bfcf7a342"]),
];

/** The scripts that another module finds beside itself, by their names. */
export const STARTED_BY: Record<string, string> = {
  "examples/start": VERIFIER,
  "examples/verify-client": VERIFIER,
  "test/support/stdio-server": "test/support/connect",
};

/** The tests that `create` wrote for `basic`. They pass with the successors' values, too. */
export const TEMPLATE_TESTS = [
  "feb0fa9128b1c41c",
  "7592675c75a2a28f",
  "7f92589f2581cd44",
  "1dffcc43776b5f05",
  "c43f9aa8fb2f5378",
  "81948452dd101b98",
];
