// The file that was last opened on the Check page. While its text is unedited, its own bytes are what is sent.

import { fromBase64, toBase64 } from "./packing.js";

// Kept for the tab, since signing in to save leaves the page.
const KEY = "referee.upload";
let upload = JSON.parse(sessionStorage.getItem(KEY));

export function keepUpload(bytes, text) {
  upload = { bytes: toBase64(bytes), text };
  sessionStorage.removeItem(KEY);
  try {
    sessionStorage.setItem(KEY, JSON.stringify(upload));
  } catch {
    // One too large for the storage lasts as long as the page.
  }
}

export const sourceOf = (text) => (upload?.text === text ? new Blob([fromBase64(upload.bytes)]) : text);
