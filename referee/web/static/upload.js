// The file that was last opened on the Check page. While its text is unedited, its own bytes are what is sent.

import { tab } from "./storage.js";

// Kept for the tab, since signing in to save leaves the page.
const KEY = "referee.file";
let upload = tab.read(KEY);

/** With no `bytes`, the same file is now shown as this text. */
export function keepUpload(bytes, text) {
  upload = { bytes: bytes ? btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("")) : upload.bytes, text };
  if (!tab.write(KEY, upload)) tab.write(KEY, null);
}

export const sourceOf = (text) => (upload?.text === text ? new Blob([Uint8Array.from(atob(upload.bytes), (letter) => letter.charCodeAt(0))]) : text);
