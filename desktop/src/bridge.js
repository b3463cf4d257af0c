// The page's end of the bridge, which runs before the page does. `ui::desktop` calls it, and
// bridge.rs has the messages.
(() => {
  const post = (command) => window.ipc.postMessage(JSON.stringify(command));
  const waiting = new Map();
  // Not from 0, or a late answer to the page before a reload would be taken for ours.
  let nextId = Date.now() * 1000;

  // A child process, with as much of a Worker's interface as the page uses.
  class Process extends EventTarget {
    #id = nextId++;

    constructor(part, adapter) {
      super();
      waiting.set(this.#id, this);
      post({ kind: "spawn", id: this.#id, part, adapter });
    }

    postMessage(line) {
      post({ kind: "send", id: this.#id, line });
    }

    terminate() {
      waiting.delete(this.#id);
      post({ kind: "kill", id: this.#id });
    }
  }

  const save = (name, blob) =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      const reader = new FileReader();
      reader.onerror = () => reject(reader.error);
      reader.onload = () => post({ kind: "save", id, name, base64: reader.result.split(",")[1] });
      waiting.set(id, { resolve, reject });
      reader.readAsDataURL(blob);
    });

  // WebKitGTK hides dragged files from the page, so their events are made again: see drops.rs.
  let dragsFiles = false;
  const drag = (type, target, files) => {
    const dataTransfer = new DataTransfer();
    for (const { name, base64 } of files) {
      const text = atob(base64);
      const bytes = new Uint8Array(text.length);
      for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
      dataTransfer.items.add(new File([bytes], name));
    }
    target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
  };
  const onDragOver = (event) => {
    if (!dragsFiles || !event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    drag("dragover", event.target, [{ name: "", base64: "" }]);
  };
  addEventListener("dragover", onDragOver, { capture: true });

  const notices = {
    line: ({ id, line }) => waiting.get(id)?.dispatchEvent(new MessageEvent("message", { data: line })),
    ended: ({ id, cause }) => waiting.get(id)?.dispatchEvent(new ErrorEvent("error", { message: cause })),
    saved({ id, error }) {
      if (error) waiting.get(id)?.reject(new Error(error));
      else waiting.get(id)?.resolve();
      waiting.delete(id);
    },
    dragging: ({ files }) => (dragsFiles = files),
    dropped({ x, y, files }) {
      dragsFiles = false;
      drag("drop", document.elementFromPoint(x, y) ?? document.body, files);
    },
  };

  window.desktop = Object.freeze({
    spawn: (part, adapter) => new Process(part, adapter),
    save,
    receive: (notice) => notices[notice.kind](notice),
  });
  addEventListener("keydown", ({ key, ctrlKey, altKey }) => {
    if (key === "q" && ctrlKey && !altKey) post({ kind: "quit" });
  });
  // A page that comes back from the history has lost its processes.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  post({ kind: "loaded" });
})();
