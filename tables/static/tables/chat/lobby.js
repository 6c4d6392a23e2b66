/** A club's chat page. It polls for new lines while it is visible. */

import { keepPageLanguage } from "../shell/language.js";
import { Panel } from "./panel.js";

const POLL_MS = 2500;
const REQUEST_MS = 8000;
const POLLS_PER_TERMS = 12; // what the reader may say changes when their tournament game starts or ends

/**
 * Fetches the id of the latest line, which is very cheap for the server. Returns NaN if the request fails.
 * @param {number} seen
 */
async function latestLine(seen) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), REQUEST_MS);
  try {
    const response = await fetch(location.pathname, { headers: { "X-Shown": `${seen}` }, signal: controller.signal });
    return response.ok ? Number(await response.text()) : Number.NaN;
  } catch {
    return Number.NaN;
  }
}

async function open() {
  keepPageLanguage();
  const panel = new Panel(() => {});
  let seen = 0; // only a poll updates this, since the reader's own line may arrive before earlier lines
  let askedUpTo = Number.NaN; // ahead of `seen` when the latest line is one that the reader has blocked
  for (let polls = 0; ; polls++) {
    const isFullReload = polls % POLLS_PER_TERMS === 0;
    if (isFullReload) await panel.loadTerms();
    const latest = await latestLine(seen);
    if (isFullReload || latest !== askedUpTo) {
      const lines = await (seen ? panel.loadAfter(seen) : panel.loadPage(""));
      seen = Math.max(seen, ...lines.map(({ id }) => Number(id)));
      // There may be another page of lines, or the request may have failed.
      askedUpTo = seen >= latest || (lines.length === 0 && !panel.status.textContent) ? latest : Number.NaN;
    }
    do await new Promise((resume) => setTimeout(resume, POLL_MS));
    while (document.hidden);
  }
}

open();
