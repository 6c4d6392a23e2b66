/**
 * This device's settings. Each one that is on sets an attribute of <html> for the CSS, such as data-large-text.
 * It is a blocking script rather than a module, so that no page is first painted without them.
 */

{
  const KEY = "dizhu.preferences";
  const YEAR_SECONDS = 365 * 24 * 3600;
  const systemReducesMotion = matchMedia("(prefers-reduced-motion: reduce)");

  /** @returns {Record<string, boolean>} */
  const defaults = () => ({
    sound: true,
    voice: true,
    vibration: true,
    "auto-pass": false,
    "large-text": false,
    "four-colours": false,
    "reduced-motion": systemReducesMotion.matches,
  });

  // Some in-app browsers forbid local storage, so we fall back on a cookie.
  // It is not the first choice, because Safari deletes a cookie set by a script after a week.
  const load = () => {
    const cookie = document.cookie.split("; ").find((one) => one.startsWith(`${KEY}=`));
    try {
      return new URLSearchParams(cookie ? cookie.slice(KEY.length + 1) : (localStorage.getItem(KEY) ?? ""));
    } catch {
      return new URLSearchParams();
    }
  };

  const save = () => {
    let cookieSeconds = 0;
    try {
      localStorage.setItem(KEY, `${chosen}`);
    } catch {
      cookieSeconds = YEAR_SECONDS;
    }
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, and is too new for our phones
    document.cookie = `${KEY}=${chosen}; path=/; max-age=${cookieSeconds}; samesite=lax`;
  };

  /** Only what differs from the defaults, so that the rest follows the system. */
  let chosen = load();

  /** @type {typeof preferences} */
  const api = {
    isOn: (name) => (chosen.has(name) ? chosen.get(name) === "on" : defaults()[name]),
    set(name, on) {
      if (on === defaults()[name]) chosen.delete(name);
      else chosen.set(name, on ? "on" : "off");
      save();
      apply();
    },
  };

  const apply = () => {
    for (const name of Object.keys(defaults()))
      document.documentElement.toggleAttribute(`data-${name}`, api.isOn(name));
    document.dispatchEvent(new Event("preferenceschange"));
  };

  const reload = () => {
    chosen = load();
    apply();
  };

  Object.assign(window, { preferences: api });
  systemReducesMotion.onchange = apply;
  window.addEventListener("storage", (event) => event.key === KEY && reload());
  window.addEventListener("pageshow", (event) => event.persisted && reload());
  apply();
}
