// The file that was last opened on the Check page. While its text is unedited, its own bytes are what is sent.

import { fromBase64, toBase64 } from "./packing.js";
import { tab } from "./storage.js";

// Kept for the tab, since signing in to save leaves the page.
const KEY = "referee.upload";
let upload = tab.read(KEY);

export function keepUpload(bytes, text) {
  upload = { bytes: toBase64(bytes), text };
  if (!tab.write(KEY, upload)) tab.write(KEY, null);
}

export const sourceOf = (text) => (upload?.text === text ? new Blob([fromBase64(upload.bytes)]) : text);
