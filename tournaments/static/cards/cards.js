/** Typing scores quickly, ticking names, and the print button. Every page works without it. */

const hasKeyboard = matchMedia("(pointer: fine)").matches;

/**
 * Only for the running sum. The server reads the scores itself, and knows more ways to write them.
 * @param {HTMLInputElement} input
 */
const scoreOf = (input) => Number(input.value.normalize("NFKC").replace(/^\s*\p{Dash}+/u, "-") || Number.NaN);

/** @param {Element} form */
function setUpTotals(form) {
  const inputs = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(".score input")]);
  const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));

  const showSum = () => {
    const scores = inputs.map(scoreOf).filter(Number.isFinite);
    const sum = scores.reduce((total, score) => total + score, 0);
    const isComplete = scores.length === inputs.length;
    output.value =
      isComplete && !sum ? "✓" : scores.length ? `${output.dataset.label} ${sum > 0 ? "+" : ""}${sum}` : "";
    output.classList.toggle("lost", isComplete && sum !== 0);
  };

  for (const [seat, input] of inputs.entries()) {
    // A phone's number pad may have no minus, so each score gets a button for it.
    const sign = /** @type {HTMLElement} */ (input.previousElementSibling);
    input.inputMode = "numeric";
    sign.hidden = false;
    sign.addEventListener("mousedown", (event) => event.preventDefault());
    sign.addEventListener("click", () => {
      const typed = input.value.normalize("NFKC").trim();
      input.value = /^[-−]/.test(typed) ? typed.slice(1) : `-${typed.replace(/^\+/, "")}`;
      input.focus();
      showSum();
    });
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || seat === inputs.length - 1) return;
      event.preventDefault();
      inputs[seat + 1].focus();
      inputs[seat + 1].select();
    });
  }
  form.addEventListener("input", showSum);
  showSum();
  // After a mistyped table number, quick fingers must not overwrite that table's result.
  if (hasKeyboard && !form.querySelector("[name=reason]")) inputs[0].focus();
}

/** @param {Element} form */
function setUpMembers(form) {
  const tools = /** @type {HTMLElement} */ (form.querySelector(".member-tools"));
  const search = /** @type {HTMLInputElement} */ (tools.querySelector("input"));
  const counter = /** @type {HTMLElement} */ (form.querySelector(".count"));
  const boxes = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=users]")]);
  const labelOf = (/** @type {HTMLInputElement} */ box) => /** @type {HTMLElement} */ (box.parentElement);
  const showCount = () => {
    const count = boxes.filter((box) => box.checked).length;
    counter.textContent = count ? `(${count})` : "";
  };

  tools.hidden = false;
  search.addEventListener("input", () => {
    const wanted = search.value.trim().toLowerCase();
    for (const label of boxes.map(labelOf)) label.hidden = !label.textContent?.toLowerCase().includes(wanted);
  });
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  tools.querySelector("button")?.addEventListener("click", () => {
    const shown = boxes.filter((box) => !labelOf(box).hidden);
    const tick = shown.some((box) => !box.checked);
    for (const box of shown) box.checked = tick;
    showCount();
  });
  form.addEventListener("change", showCount);
}

for (const form of document.querySelectorAll("form.totals")) setUpTotals(form);
for (const form of document.querySelectorAll("#members")) setUpMembers(form);
if (hasKeyboard) /** @type {HTMLElement | null} */ (document.querySelector("[data-first]"))?.focus();
document.getElementById("print")?.addEventListener("click", () => window.print());

export {}; // so that tsc keeps these names to this file
