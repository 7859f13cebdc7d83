// Numbers as an operator reads them.

/** @param {number} value */
const brief = (value) => value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });

/**
 * @param {number} value
 * @param {number} step
 * @param {string[]} units smallest first
 */
function scaled(value, step, units) {
  let unit = 0;
  for (; value >= step && unit < units.length - 1; unit++) value /= step;
  return `${brief(value)} ${units[unit]}`;
}

/** @param {number} value */
export const count = (value) => brief(value);
/** @param {number} value */
export const bytes = (value) => scaled(value, 1024, ['B', 'KiB', 'MiB', 'GiB']);
/** @param {number} value */
export const seconds = (value) => (value === 0 ? '0' : scaled(value * 1e6, 1000, ['µs', 'ms', 's']));
/** @param {number} value a fraction */
export const percent = (value) => `${brief(value * 100)}%`;
/** @param {number} value in seconds */
export const age = (value) => (value < 48 * 3600 ? scaled(value, 60, ['s', 'min', 'h']) : `${brief(value / 86_400)} days`);
/** @param {number} value in seconds since 1970 */
export const clock = (value) => new Date(value * 1000).toLocaleTimeString('en-GB');
