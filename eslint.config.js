import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/target/', '**/src/main/resources/io/sgs/engine/web/client/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-var': 'error',
      'prefer-const': 'error',
      // Players' text stays text.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: 'Use textContent, or build elements.',
        })),
      ],
    },
  },
  {
    ignores: ['sgs-client/src/main/js/**', 'examples/*/web/**', '**/engine/admin/page/**', '**/launcher/dev/page/**'],
    languageOptions: { globals: globals.node },
  },
];
