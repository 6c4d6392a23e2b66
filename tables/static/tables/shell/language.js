/** Keeps the API and sockets in the language of the page. */

const COOKIE = "django_language";

/** Sets the language cookie. Without it the API follows the browser, which often asks for English in China. */
export function keepPageLanguage() {
  if (document.cookie.includes(`${COOKIE}=`)) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, and is too new for our phones
  document.cookie = `${COOKIE}=${document.documentElement.lang}; path=/; samesite=lax`;
}
