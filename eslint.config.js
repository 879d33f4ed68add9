// @ts-check
// Every script in the repository is linted and type-checked, but for those named here.

import js from "@eslint/js";

/** These are older than the checks. Never add to them. */
const UNCHECKED = [
  "src/hotletters/grader/classroom/page/report.js",
  "src/hotletters/web/static/js/api.js",
  "src/hotletters/web/static/js/board.js",
  "src/hotletters/web/static/js/choose.js",
  "src/hotletters/web/static/js/classic.js",
  "src/hotletters/web/static/js/coach.js",
  "src/hotletters/web/static/js/dom.js",
  "src/hotletters/web/static/js/ending.js",
  "src/hotletters/web/static/js/keyboard.js",
  "src/hotletters/web/static/js/lite.js",
  "src/hotletters/web/static/js/live.js",
  "src/hotletters/web/static/js/main.js",
  "src/hotletters/web/static/js/masthead.js",
  "src/hotletters/web/static/js/memory.js",
  "src/hotletters/web/static/js/review.js",
  "src/hotletters/web/static/js/sharing.js",
  "src/hotletters/web/static/js/statistics.js",
  "src/hotletters/web/static/js/theme.js",
  "src/hotletters/web/static/js/tiles.js",
];

/** @type {import("eslint").Rule.RuleModule} */
const typesChecked = {
  meta: { fixable: "code" },
  create: (context) => ({
    Program() {
      if (/^(#!.*\n)?\/\/ @ts-check\r?\n/.test(context.sourceCode.text)) return;
      context.report({
        loc: { line: 1, column: 0 },
        message: 'Begin the file with "// @ts-check", so that tsc checks its types.',
        fix: (fixer) => fixer.insertTextBeforeRange([0, 0], "// @ts-check\n"),
      });
    },
  }),
};

export default [
  { ignores: [...UNCHECKED, ".venv/", "build/", "dist/"] },
  js.configs.recommended,
  {
    plugins: { project: { rules: { "types-checked": typesChecked } } },
    rules: {
      "project/types-checked": "error",
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // tsc finds undefined names, and knows the browser's own.
      "no-undef": "off",
      // Users' text must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
