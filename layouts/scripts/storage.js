// What the browser keeps. A private window may refuse; things then last as long as the page.

/**
 * @param {string} key
 * @returns {string | null}
 */
export function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

/**
 * The key that says that a list of games leads to the folder of this page. A game is built
 * without knowing whether it will have one.
 * @param {string} url
 */
export function listedKey(url) {
  return `aidcard-listed ${new URL("./", url).href}`;
}
