/** Keeps the API and sockets in the language of the page. */

const COOKIE = "django_language";

/** Without the cookie they follow the browser, which on many Chinese phones asks for English; a page does not. */
export function keepPageLanguage() {
  if (document.cookie.includes(`${COOKIE}=`)) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, and is too new for our phones
  document.cookie = `${COOKIE}=${document.documentElement.lang}; path=/; samesite=lax`;
}
