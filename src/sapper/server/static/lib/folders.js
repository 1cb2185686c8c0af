// Lists the files that were picked or dropped, with those in folders at any depth.

/** @import { Contents } from "./transfer.js" */

/**
 * @typedef {object} Given
 * @property {string} path
 * @property {boolean} inFolder
 * @property {() => Promise<File>} open
 */

/** @type {(files: Iterable<File>) => Given[]} */
export const picked = (files) =>
  Array.from(files, (file) => ({
    path: file.webkitRelativePath || file.name,
    inFolder: Boolean(file.webkitRelativePath),
    open: async () => file,
  }));

/** @param {Contents} contents */
export async function inEntries({ files }) {
  const lists = files.map(({ entry, file }) =>
    entry?.isDirectory ? within(entry) : picked(file ? [file] : []),
  );
  return (await Promise.all(lists)).flat();
}

/** @type {(entry: FileSystemEntry) => Promise<Given[]>} */
async function within(entry) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [{ path, inFolder: true, open: () => new Promise((...ends) => file.file(...ends)) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Given[][]} */
  const found = [];
  try {
    // Each call gives only some of the entries, and the last gives none.
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const entries = await new Promise((...ends) => reader.readEntries(...ends));
      if (!entries.length) return found.flat();
      found.push(...(await Promise.all(entries.map(within))));
    }
  } catch (error) {
    // The folder is then listed as a file that cannot be read.
    return [...found.flat(), { path, inFolder: false, open: () => Promise.reject(error) }];
  }
}
