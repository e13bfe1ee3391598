// What a page keeps in the browser. Where storage is blocked or full, it lasts only as long as the page.

/** @param {"localStorage" | "sessionStorage"} name */
function shelf(name) {
  return {
    read(key) {
      try {
        return JSON.parse(window[name].getItem(key));
      } catch {
        return null;
      }
    },
    /** Returns whether it is kept. */
    write(key, value) {
      try {
        window[name].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
    keys(prefix) {
      try {
        return Object.keys(window[name]).filter((key) => key.startsWith(prefix));
      } catch {
        return [];
      }
    },
    /** For one of its `keys`. */
    remove: (key) => window[name].removeItem(key),
  };
}

export const device = shelf("localStorage");
export const tab = shelf("sessionStorage");
