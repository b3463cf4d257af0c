// Appended to wasm-bindgen's glue as each worker's script. The page sends the compiled module, alone
// or with files, so that replacing a worker takes no download. Its `main` then takes over `onmessage`.
self.onmessage = ({ data }) => {
  const { module = data, files = new Map() } = data;
  self.handedFile = (name) => files.get(name);
  wasm_bindgen.initSync({ module });
  self.postMessage("ready");
};

// A panic in async Rust can surface as a rejection, which the page would not otherwise hear of.
self.onunhandledrejection = ({ reason }) => self.reportError(reason);
