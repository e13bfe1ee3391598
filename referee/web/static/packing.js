// Text and bytes in a form that an address can hold.

const through = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));

export const toBase64 = (buffer) =>
  btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
export const fromBase64 = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

export const pack = async (text) => toBase64(await through(text, new CompressionStream("deflate")).arrayBuffer());
export const unpack = (packed) => through(fromBase64(packed), new DecompressionStream("deflate")).text();
