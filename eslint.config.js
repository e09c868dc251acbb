import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "build/", "runs/", ".*/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "max-len": ["error", { code: 100, ignoreUrls: true }],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
];
