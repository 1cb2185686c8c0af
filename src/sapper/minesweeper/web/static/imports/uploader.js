// Sends files to the server in batches.
import { post, Refusal } from "/static/lib/api.js";
import { tr } from "/static/lib/i18n.js";

/** @import { ReadFile } from "../messages.js" */
/** @import { Given } from "/static/lib/folders.js" */

/** With two requests under way, the server stores one batch while it reads the next. */
const LANES = 2;
const UNREADABLE = tr("The browser could not read this file.");

/** @type {(error: string) => ReadFile} */
const failure = (error) => ({ games: [], layout: null, error });

/**
 * @param {{ files: number, bytes: number }} most The limits of one batch.
 * @param {(given: Given, outcome: ReadFile) => void} onFile
 * @param {() => void} onBatch
 */
export function createUploader(most, onFile, onBatch) {
  /** @type {Given[]} */
  const waiting = [];
  /** @type {Set<Promise<void>>} */
  const underWay = new Set();

  /** @param {{ given: Given, bytes: ArrayBuffer }[]} files */
  async function request(files) {
    const query = new URLSearchParams();
    for (const { given, bytes } of files) {
      query.append("size", String(bytes.byteLength));
      query.append("name", given.path.slice(-8)); // Only the suffix is of use to the server.
    }
    const body = await new Blob(files.map((file) => file.bytes)).arrayBuffer();
    /** @type {ReadFile[]} */
    const outcomes = await post(`/api/replays/batch?${query}`, body).catch((error) =>
      files.map(() => failure(error instanceof Refusal ? error.message : UNREADABLE)),
    );
    for (const [index, { given }] of files.entries()) {
      onFile(given, outcomes[index] ?? failure(UNREADABLE));
    }
  }

  /** @param {Given[]} batch It takes more than one request if its files are large. */
  async function send(batch) {
    /** @type {Parameters<typeof request>[0]} */
    let files = [];
    let size = 0;
    for (const given of batch) {
      const file = await given.open().catch(() => null);
      const tooLarge = file && file.size > most.bytes;
      const bytes = tooLarge ? null : await file?.arrayBuffer().catch(() => null);
      if (!bytes) {
        const limit = tr("A replay can have at most {size} MiB.", { size: most.bytes / 2 ** 20 });
        onFile(given, failure(tooLarge ? limit : UNREADABLE));
        continue;
      }
      if (size + bytes.byteLength > most.bytes) {
        await request(files);
        [files, size] = [[], 0];
      }
      files.push({ given, bytes });
      size += bytes.byteLength;
    }
    if (files.length) await request(files);
  }

  function fillLanes() {
    while (waiting.length && underWay.size < LANES) {
      const sending = send(waiting.splice(0, most.files)).finally(() => {
        underWay.delete(sending);
        fillLanes();
        onBatch();
      });
      underWay.add(sending);
    }
  }

  return {
    /** @param {Given[]} files */
    add(files) {
      for (const file of files) waiting.push(file);
      fillLanes();
    },
    /** Drops the files that are not yet sent, and counts them. */
    stop: () => waiting.splice(0).length,
    isBusy: () => underWay.size > 0,
    /** Resolves when the batches that are under way now have been answered. */
    settled: () => Promise.all(underWay),
  };
}
