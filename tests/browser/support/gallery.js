// The gallery's cards.
import { readFile } from "node:fs/promises";

export const GALLERY = JSON.parse(await readFile(new URL("../../../public/examples.json", import.meta.url), "utf8"));

/** Which cards need a repair changes with each training. `tests/cli/gallery.rs` keeps the marks true. */
export const REPAIRED = GALLERY.find((card) => card.needs_repair);
