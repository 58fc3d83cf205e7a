// Goes through the protocol, since a page's scripts can replace the methods of its storage.
import type { Page } from "playwright-core";
import { unlessGone } from "./frames/gone.js";

interface StorageAccess {
  area: "local" | "session";
  action: "list" | "set" | "delete" | "clear";
  key: string;
  value: string;
}

/** Gives the area's keys and values as they are afterwards. */
export async function accessStorage(page: Page, { area, action, key, value }: StorageAccess): Promise<string[][]> {
  const session = await page.context().newCDPSession(page);
  try {
    const { frameTree } = await session.send("Page.getFrameTree");
    const { storageKey } = await session.send("Storage.getStorageKeyForFrame", { frameId: frameTree.frame.id });
    const storageId = { storageKey, isLocalStorage: area === "local" };
    if (action === "set") await session.send("DOMStorage.setDOMStorageItem", { storageId, key, value });
    else if (action === "delete") await session.send("DOMStorage.removeDOMStorageItem", { storageId, key });
    else if (action === "clear") await session.send("DOMStorage.clear", { storageId });
    return (await session.send("DOMStorage.getDOMStorageItems", { storageId })).entries;
  } finally {
    void unlessGone(session.detach());
  }
}
