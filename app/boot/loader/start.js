// Starts the workbench, and speaks for it when it cannot: before it has loaded, and after a panic.
/* global amount, assets, siteStatus */

const placeholder = document.getElementById("placeholder");

function showFailure(message) {
  const notice = document.getElementById("failure");
  if (!notice.hidden) return;
  notice.querySelector("p").textContent = message;
  notice.querySelector("button").onclick = () => location.reload();
  notice.hidden = false;
  // A modal dialog would cover the notice, and a module that has stopped cannot close it.
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

function showProgress() {
  const { loaded, total } = siteStatus;
  if (!total) return;
  Object.assign(placeholder.querySelector("progress"), { max: total, value: loaded });
  placeholder.querySelector("small").textContent = `${amount(loaded)} of ${amount(total)}`;
}

/** A panic ends in a trap, after which that module's state cannot be trusted. */
function noteTrap({ error, reason }) {
  if (!((error ?? reason) instanceof WebAssembly.RuntimeError)) return;
  showFailure("The page met a fault of its own and has stopped. Reload it to go on with your saved cards.");
}

async function start() {
  if (!window.WebAssembly) throw new Error("this browser has no WebAssembly, or has it turned off");
  const need = (name, get) =>
    get(name).catch((error) => {
      const verb = error instanceof WebAssembly.CompileError ? "this browser cannot run" : "cannot download";
      throw new Error(`${verb} ${name}: ${error.message}`);
    });
  const [style, module] = await Promise.all([
    need("style.css", async (name) => (await assets.blob(name)).text()),
    need("app.wasm", assets.module),
    need("app.js", assets.run),
  ]);
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  await window["start:app"](module);
}

addEventListener("site-status", showProgress);
addEventListener("error", noteTrap);
addEventListener("unhandledrejection", noteTrap);
start()
  .catch((error) => showFailure(`The page could not start: ${error.message}. Reload it to try again.`))
  .finally(() => {
    removeEventListener("site-status", showProgress);
    placeholder.remove();
  });
