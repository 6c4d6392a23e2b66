/** Requests to the site's API from a table or a replay. */

import { byId } from "./dom.js";
import { toast } from "./toast.js";

const REQUEST_MS = 8000;

/**
 * @param {string} route Under /api/v1/.
 * @param {object} [body] Makes it a POST.
 * @param {(message: string) => void} onError Tells the player what went wrong.
 * @returns {Promise<any>} The answer; or null, after `onError`.
 */
export async function request(route, body, onError = toast) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), REQUEST_MS);
  try {
    const response = await fetch(`/api/v1/${route}`, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", "X-CSRFToken": byId("table").dataset.csrf ?? "" },
      body: body && JSON.stringify(body),
      signal: controller.signal,
    });
    const answer = response.status === 204 ? {} : await response.json();
    if (response.ok) return answer;
    onError(answer.message);
  } catch {
    onError(gettext("The server did not answer. Please try again."));
  } finally {
    clearTimeout(timer);
  }
  return null;
}
