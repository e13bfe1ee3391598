// Keeps the screen on while a game is being recorded, where the browser can.

let [wanted, lock] = [false, null];

async function follow() {
  if (!wanted || document.hidden) {
    const held = lock;
    lock = null;
    return (await held)?.release();
  }
  // A phone that is low on power says no, and then its screen goes off as usual.
  lock ??= navigator.wakeLock?.request("screen").catch(() => null);
}

export function keepAwake(isWanted) {
  wanted = isWanted;
  follow();
}

document.addEventListener("visibilitychange", follow);
