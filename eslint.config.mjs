import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const older = readFileSync(".ci/older-scripts", "utf8")
  .split("\n")
  .filter((line) => line.endsWith(".js"));

export default [
  { ignores: [...older, "**/vendor/", ".venv/", "build/"] },
  js.configs.recommended,
  {
    files: ["pi_app/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { "no-var": "error", "prefer-const": "error", eqeqeq: ["error", "always", { null: "ignore" }] },
  },
];
