import { asObject } from "../../schema/example.js";
import { resultOf } from "../wire/exchange.js";
import type { Driver, SentRequest } from "./driver.js";

export const MAX_PAGES = 50;

export function cursorAfter(page: SentRequest | undefined): string | undefined {
  const cursor = resultOf(page)?.nextCursor;
  return typeof cursor === "string" ? cursor : undefined;
}

/** The pages of a list, from `first` on. Each is asked for when the one before has been used. */
export async function* pagesFrom(driver: Driver, first: SentRequest): AsyncGenerator<SentRequest> {
  const { _meta, ...params } = asObject(first.request.params);
  const followed = new Set<string>();
  for (let page = first; ; ) {
    yield page;
    const cursor = cursorAfter(page);
    if (cursor === undefined || followed.has(cursor) || followed.size + 1 >= MAX_PAGES) return;
    followed.add(cursor);
    page = await driver.request(first.method, { ...params, cursor });
  }
}
