// Run from the repository's root, so that it covers the boot scripts too.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["app/boot/**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, wasm_bindgen: "readonly", MODULE_NAME: "readonly" },
    },
  },
  { files: ["app/editor/*.js", "desktop/src/*.js"], languageOptions: { globals: globals.browser } },
  {
    // Tests run in Node.js, and hand functions to the page and to workers.
    files: ["tests/browser/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ["bench/browser/*"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
