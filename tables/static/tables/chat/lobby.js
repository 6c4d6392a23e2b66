/** A club's lobby, which asks for new lines while it is in view. */

import { keepPageLanguage } from "../shell/language.js";
import { Panel } from "./panel.js";

const POLL_MS = 2500;
const PATIENCE_MS = 8000;
const POLLS_PER_TERMS = 12; // they change when the reader's tournament game starts or ends

/**
 * The id of the latest line, which costs the server almost nothing. NaN if it does not say.
 * @param {number} seen
 */
async function latestLine(seen) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(location.pathname, { headers: { "X-Shown": `${seen}` }, signal: patience.signal });
    return response.ok ? Number(await response.text()) : Number.NaN;
  } catch {
    return Number.NaN;
  }
}

async function open() {
  keepPageLanguage();
  const panel = new Panel(() => {});
  let seen = 0; // moved only by a poll: the reader's own line comes sooner than those said just before it
  let askedUpTo = Number.NaN; // ahead of `seen` when the latest line is one that the reader has blocked
  for (let polls = 0; ; polls++) {
    const isFullLook = polls % POLLS_PER_TERMS === 0;
    if (isFullLook) await panel.loadTerms();
    const latest = await latestLine(seen);
    if (isFullLook || latest !== askedUpTo) {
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
