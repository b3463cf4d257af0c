// Appended to app.js. The glue asks `require` for the import by which the workbench loads its second
// half: see app/src/view/later.rs. The splitter's own script would bypass the site's loader.
// eslint-disable-next-line no-unused-vars -- the glue calls it
function require() {
  return {
    async __wasm_split_load_later(callback, data) {
      const shared = await wasm_bindgen();
      const failure = await window.siteAssets
        .module("app-later.wasm")
        .then((module) => WebAssembly.instantiate(module, { __wasm_split: shared }))
        .then(() => null, String);
      if (failure) console.error(failure);
      shared.__indirect_function_table.get(callback)(data, !failure);
    },
  };
}
