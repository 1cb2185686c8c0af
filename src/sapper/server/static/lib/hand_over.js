// Carries files to the next page in the browser's own storage, so that the server keeps none.

/** @import { Given } from "./folders.js" */
/** @typedef {{ path: string, inFolder: boolean, data: File | ArrayBuffer | null }} Kept */

const NAME = "sapper-hand-over";

/** @type {(act: (store: IDBObjectStore) => IDBRequest) => Promise<any>} */
function inStore(act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(NAME, "readwrite");
      const request = act(transaction.objectStore(NAME));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** @param {Given[]} files */
export async function handOver(files) {
  /** @type {Kept[]} */
  const kept = await Promise.all(
    files.map(async ({ path, inFolder, open }) => {
      const file = await open().catch(() => null);
      // A private window of Safari stores bytes, but no File.
      return { path, inFolder, data: file && files.length === 1 ? await file.arrayBuffer() : file };
    }),
  );
  await inStore((store) => store.put(kept, NAME));
  sessionStorage.setItem(NAME, "waiting");
}

/** @returns {Promise<Given[]>} The files are given once, and only to the tab that left them. */
export async function takeHandedOver() {
  try {
    if (!sessionStorage.getItem(NAME)) return [];
    sessionStorage.removeItem(NAME);
  } catch {
    return []; // The browser blocks storage.
  }
  /** @type {Kept[] | undefined} */
  const kept = await inStore((store) => {
    const request = store.get(NAME);
    store.clear();
    return request;
  });
  return (kept ?? []).map(({ path, inFolder, data }) => ({
    path,
    inFolder,
    open: async () => {
      if (!data) throw new Error(`${path} cannot be read`);
      return data instanceof File ? data : new File([data], path);
    },
  }));
}
