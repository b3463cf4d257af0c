// Appended to wasm-bindgen's glue as each view's script. `ui::views::start` calls it.
let viewElement; // eslint-disable-line no-unused-vars -- the glue reads it
window[`start:${MODULE_NAME}`] = (module, element) => {
  viewElement = element;
  return wasm_bindgen({ module_or_path: module });
};
