/** @typedef {ReturnType<typeof contentsOf>} Contents */

/** @param {DataTransfer | null} transfer It can be read only until its event ends. */
export function contentsOf(transfer) {
  const items = Array.from(transfer?.items ?? []).filter(({ kind }) => kind === "file");
  return {
    files: items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() })),
    text: transfer?.getData("text") ?? "",
  };
}
