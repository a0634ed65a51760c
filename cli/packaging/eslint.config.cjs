// The packages come from NODE_PATH.
module.exports = [
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: require("globals").node }, rules: { eqeqeq: "error" } },
];
