// For ./dev lint, which installs ESLint into build/eslint.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Text from a user's file must never become markup or code.
      "no-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["src/report/**", "src/clients/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/*worker*.js"], languageOptions: { globals: globals.worker } },
  { ignores: ["src/report/**", "src/clients/web/**"], languageOptions: { globals: globals.node } },
];
