import { syntaxChecksumOf } from "../code/syntax-checksum.js";
import { checksumOf, readStamp, type Stamp } from "./stamp.js";
import { SYNTAX_CHECKSUMS_0_2_0 } from "./syntax-checksums-0.2.0.js";
import { wiringFiles, wiringNamedIn } from "./wiring.js";

/** Whether a runtime file differs by more than formatting from what was written, or may do so. */
export function isEdited(stamp: Stamp | undefined): boolean {
  if (!stamp) return true;
  if (checksumOf(stamp.body) === stamp.checksum) return false;
  const original =
    stamp.syntaxChecksum ?? SYNTAX_CHECKSUMS_0_2_0[stamp.checksum] ?? syntaxOfWiring(stamp);
  return original === undefined || syntaxChecksumOf(stamp.body) !== original;
}

/**
 * `create` prints the wiring and cannot wait for a parser, so its stamp has no checksum of the
 * syntax. It is printed again instead, and the checksum of the text proves that to be the original.
 */
function syntaxOfWiring({ body, checksum }: Stamp): string | undefined {
  const original = wiringFiles(wiringNamedIn(body))
    .map(([, text]) => readStamp(text))
    .find((printed) => printed?.checksum === checksum);
  return original && syntaxChecksumOf(original.body);
}
