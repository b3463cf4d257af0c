// Appended to wasm-bindgen's glue for each module that runs in the page. The loader calls it for the
// workbench, and `ui::views::start` for a view.
let viewElement; // eslint-disable-line no-unused-vars -- the glue reads it
window[`start:${MODULE_NAME}`] = (module, element) => {
  viewElement = element;
  return wasm_bindgen({ module_or_path: module });
};
