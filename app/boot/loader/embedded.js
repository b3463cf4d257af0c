// The files of showcase.html, which are inside it: each gzipped, in base 85, in a block of data.
/* global announce, inflate */
/* exported keep, transfer */

/** Bytes decoded at a time, a multiple of four. */
const SLICE = 1 << 18;

/** The bytes from `start` to `end`, as xtask/src/package/showcase.rs wrote them. */
function decode(text, start, end) {
  const words = new DataView(new ArrayBuffer(Math.ceil((end - start) / 4) * 4));
  for (let byte = 0, at = (start / 4) * 5; byte < words.byteLength; byte += 4) {
    let word = 0;
    for (const last = at + 5; at < last; at++) {
      // The digits run from "%", and skip "<".
      const code = text.charCodeAt(at);
      word = word * 85 + code - (code > 60 ? 38 : 37);
    }
    words.setUint32(byte, word);
  }
  return new Uint8Array(words.buffer, 0, end - start);
}

/** Lets the page draw and take input. A timer would crawl in a hidden tab. */
function pause() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

async function unpack(name, file) {
  const text = document.getElementById(`file:${name}`).textContent;
  const packed = new ReadableStream({
    async pull(stream) {
      await pause();
      const end = Math.min(file.loaded + SLICE, file.size);
      stream.enqueue(decode(text, file.loaded, end));
      file.loaded = end;
      announce();
      if (end === file.size) stream.close();
    },
  });
  return inflate(packed);
}

function transfer(name, { gzip_size }) {
  const file = { size: gzip_size, loaded: 0 };
  // gzip has a checksum of its own.
  file.bytes = unpack(name, file).catch(() => {
    throw new Error("this copy of the page is damaged or incomplete, so copy it again");
  });
  return file;
}

function keep() {}
