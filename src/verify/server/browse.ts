import type { JsonObject } from "../../base/json.js";
import { type CoreObject, objectsIn } from "../../mcp/core-objects.js";
import { asObject } from "../../schema/example.js";
import { canonical } from "../../schema/values.js";
import { describeAnswer, memberOf, resultOf } from "../wire/exchange.js";
import type { Driver, SentRequest } from "./driver.js";
import { cursorAfter, MAX_PAGES, pagesFrom } from "./pages.js";

/** Finds the core objects that one request does not show: further pages, resources and prompts. */

const MAX_FETCHED = 25;
/** All of them together stay within what a server may send in one revision. */
const MAX_RESOURCE_BYTES = 500_000;

interface Listing {
  method: string;
  object: CoreObject;
  /** The params that fetch a listed object, or undefined if it is left alone. */
  paramsFor(listed: JsonObject): JsonObject | undefined;
  /** Completes "… was not sent for". */
  leftAlone: string;
}

/** By the request that fetches what they list. */
export const LISTINGS: ReadonlyMap<string, Listing> = new Map<string, Listing>([
  [
    "resources/read",
    {
      method: "resources/list",
      object: "Resource",
      paramsFor: ({ uri = null, size }) =>
        Number(size) > MAX_RESOURCE_BYTES ? undefined : { uri },
      leftAlone: `resources of more than ${MAX_RESOURCE_BYTES / 1000} kB`,
    },
  ],
  [
    "prompts/get",
    {
      method: "prompts/list",
      object: "Prompt",
      paramsFor: ({ name = null, arguments: list }) =>
        [list].flat().some((each) => memberOf(each, "required")) ? undefined : { name },
      leftAlone: "prompts that need arguments",
    },
  ],
]);

export interface Browsed {
  requests: SentRequest[];
  /** What was left out, as sentences. */
  gaps: string[];
}

/** The params of `method` for each object that the server lists. */
export async function listTargets(driver: Driver, method: string) {
  const listing = LISTINGS.get(method);
  if (!listing) return { targets: [], gaps: [] };
  const { requests, gaps } = await readPages(driver, await driver.request(listing.method));
  const all = requests.flatMap((page) => {
    if (page.method === listing.method) page.isAuxiliary = true;
    return objectsIn(resultOf(page), page.method, listing.object).map(listing.paramsFor);
  });
  const targets = all.filter((params) => params !== undefined);
  if (targets.length < all.length)
    gaps.push(`\`${method}\` was not sent for ${listing.leftAlone}.`);
  if (targets.length > MAX_FETCHED) {
    gaps.push(
      `\`${method}\` was sent for only ${MAX_FETCHED} of ${targets.length} that are listed.`,
    );
  }
  return { targets: targets.slice(0, MAX_FETCHED), gaps };
}

/** `first`, and the further requests of its method that show the rest of what the server has. */
export async function browse(driver: Driver, first: SentRequest): Promise<Browsed> {
  const { requests, gaps } = await (LISTINGS.has(first.method) ? fetchListed : readPages)(
    driver,
    first,
  );
  const failures = requests
    .filter((sent) => !resultOf(sent))
    .map(
      (sent) => `One \`${first.method}\` got ${describeAnswer(sent)}, so what it has was not seen.`,
    );
  return { requests, gaps: [...gaps, ...failures] };
}

async function fetchListed(driver: Driver, first: SentRequest): Promise<Browsed> {
  const { method } = first;
  const { targets, gaps } = await listTargets(driver, method);
  const sent = asObject(first.request.params);
  const requests = [first];
  for (const params of targets) {
    const isSent = canonical({ ...sent, ...params }) === canonical(sent);
    if (!isSent) requests.push(await driver.request(method, params));
  }
  return { requests, gaps };
}

async function readPages(driver: Driver, first: SentRequest): Promise<Browsed> {
  const requests: SentRequest[] = [];
  for await (const page of pagesFrom(driver, first)) requests.push(page);
  const isCut = requests.length === MAX_PAGES && cursorAfter(requests.at(-1)) !== undefined;
  const gap = `Only the first ${MAX_PAGES} pages of \`${first.method}\` were read.`;
  return { requests, gaps: isCut ? [gap] : [] };
}
