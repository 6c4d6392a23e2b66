/** The buttons that print a sheet of slips and copy an invitation. */

import { copyText } from "./sharing/copy.js";

document.getElementById("print")?.addEventListener("click", () => window.print());

const copy = document.getElementById("copy");
const link = document.getElementById("invitation-link");
if (copy && link) {
  copy.addEventListener("click", () => {
    if (copyText(link)) copy.textContent = copy.dataset.done ?? "";
  });
}
