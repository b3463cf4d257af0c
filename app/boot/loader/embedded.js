// The files of showcase.html, which are inside it: each gzipped, in base64, in a block of data.
/* global announce */
/* exported afterStart, transfer */

/** Characters decoded at a time, a multiple of four. */
const SLICE = 1 << 18;

function decode(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** Lets the page draw and take input. A timer would crawl in a hidden tab. */
function pause() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

async function unpack(name, file) {
  const base64 = document.getElementById(`file:${name}`).textContent;
  let start = 0;
  const packed = new ReadableStream({
    async pull(stream) {
      await pause();
      stream.enqueue(decode(base64.slice(start, (start += SLICE))));
      file.loaded = Math.round(file.size * Math.min(1, start / base64.length));
      announce();
      if (start >= base64.length) stream.close();
    },
  });
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

function transfer(name, { size }) {
  const file = { size, loaded: 0 };
  // gzip has a checksum of its own.
  file.bytes = unpack(name, file).catch(() => {
    throw new Error("this copy of the page is damaged or incomplete, so copy it again");
  });
  return file;
}

function afterStart() {}
