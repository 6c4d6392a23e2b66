/** A club's lobby, which asks for new lines while it is in view. */

import { keepPageLanguage } from "../shell/language.js";
import { Panel } from "./panel.js";

const POLL_MS = 2500;
const POLLS_PER_TERMS = 4; // they change when the reader's tournament game starts or ends

async function open() {
  keepPageLanguage();
  const panel = new Panel(() => {});
  let seen = 0; // moved only by a poll: the reader's own line comes sooner than those said just before it
  for (let polls = 0; ; polls++) {
    if (polls % POLLS_PER_TERMS === 0) await panel.loadTerms();
    const lines = await (seen ? panel.loadAfter(seen) : panel.loadPage(""));
    seen = Math.max(seen, ...lines.map(({ id }) => Number(id)));
    do await new Promise((resume) => setTimeout(resume, POLL_MS));
    while (document.hidden);
  }
}

open();
