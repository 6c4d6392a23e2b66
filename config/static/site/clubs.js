/** The buttons that print a sheet of slips and copy an invitation. */

document.getElementById("print")?.addEventListener("click", () => window.print());

const copy = document.getElementById("copy");
const link = document.getElementById("invitation-link");
if (copy && link) {
  copy.addEventListener("click", () => {
    // The clipboard API needs HTTPS, which a club's own Wi-Fi does not have.
    getSelection()?.selectAllChildren(link);
    if (document.execCommand("copy")) copy.textContent = copy.dataset.done ?? "";
  });
}
