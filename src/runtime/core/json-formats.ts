/** The values of `format` that are enforced. Any other is an annotation. */

const DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const TIME =
  /^(?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)$/i;
const DURATION =
  /^P(?:\d+W|(?=.)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=.)(?:\d+H)?(?:\d+M)?(?:\d+S)?)?)$/;
const UUID = /^(?:urn:uuid:)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const LABEL = /^(?!-)[a-z\d-]{1,63}(?<!-)$/i;
const ATOM = /^[\w!#$%&'*+/=?^`{|}~-]+$/;
const OCTET = /^(?:0|[1-9]\d{0,2})$/;
const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const NOT_IN_URI = /[^\w.~:/?#[\]@!$&'()*+,;=%-]|%(?![\da-f]{2})/i;

function isDate(text: string): boolean {
  const [, year = 0, month = 0, day = 0] = DATE.exec(text)?.map(Number) ?? [];
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0;
  return day >= 1 && day <= days;
}

function isHostname(text: string): boolean {
  const name = text.replace(/\.$/, "");
  return name.length <= 253 && name.split(".").every((label) => LABEL.test(label));
}

function isEmail(text: string): boolean {
  const [local = "", host = "", ...rest] = text.split("@");
  return rest.length === 0 && local.split(".").every((atom) => ATOM.test(atom)) && isHostname(host);
}

function isIpv4(text: string): boolean {
  const parts = text.split(".");
  return parts.length === 4 && parts.every((part) => OCTET.test(part) && Number(part) < 256);
}

function isUriReference(text: string): boolean {
  return !NOT_IN_URI.test(text) && text.indexOf("#") === text.lastIndexOf("#");
}

export const FORMATS = new Map<string, (text: string) => boolean>([
  ["date", isDate],
  ["time", (text) => TIME.test(text)],
  [
    "date-time",
    (text) =>
      isDate(text.slice(0, 10)) && /[t ]/i.test(text.charAt(10)) && TIME.test(text.slice(11)),
  ],
  ["duration", (text) => DURATION.test(text)],
  ["email", isEmail],
  ["hostname", isHostname],
  ["ipv4", isIpv4],
  ["ipv6", (text) => /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`)],
  ["uri", (text) => SCHEME.test(text) && isUriReference(text)],
  ["uri-reference", isUriReference],
  ["uuid", (text) => UUID.test(text)],
]);
