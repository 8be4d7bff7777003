import js from "@eslint/js";

const htmlSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["clients/web/**"],
    rules: {
      "no-undef": "off", // tsc knows the browser's names
      "no-restricted-properties": [
        "error",
        ...htmlSinks.map((property) => ({ property, message: "A world's text stays text: use ui/dom.js." })),
      ],
    },
  },
  {
    files: ["clients/vscode/**"],
    languageOptions: { sourceType: "commonjs" },
    rules: { "no-undef": "off" }, // tsc knows Node's names
  },
  {
    files: ["**/*.jslib"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" }, // all that Unity takes
    rules: { "no-undef": "off", "no-var": "off" }, // Emscripten supplies the names
  },
  {
    files: ["tests/**", "clients/ink/**"],
    languageOptions: { globals: { console: "readonly", fetch: "readonly", process: "readonly", URL: "readonly" } },
  },
];
