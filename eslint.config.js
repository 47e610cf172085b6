import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "reports/", "submissions/"] },
  js.configs.recommended,
  { files: ["src/**/*.js", "grader/**/*.js", "book/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // Browser tests run in Node and hand functions to the page.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
