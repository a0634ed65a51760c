// The packages come from NODE_PATH. This file lies here so that the example does not index it.
module.exports = [
  require("@eslint/js").configs.recommended,
  ...require("typescript-eslint").configs.recommended,
];
