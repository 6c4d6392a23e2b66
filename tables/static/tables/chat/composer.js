/** The field in which a message is typed. */

const COMPOSING = 229;

/**
 * It is in no form, so nothing but this decides what Enter does.
 * @param {HTMLInputElement} field
 * @param {HTMLElement} sendButton
 * @param {(text: string) => Promise<boolean>} send Answers whether it was accepted. If not, the text stays.
 */
export function mountComposer(field, sendButton, send) {
  async function submit() {
    const text = field.value;
    if (!text.trim() || !(await send(text))) return;
    // The next message may have been begun meanwhile.
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
  }

  field.addEventListener("keydown", (event) => {
    // This Enter belongs to the input method. Safari ends the composition first, and only the key's code tells.
    if (event.isComposing || event.keyCode === COMPOSING) return;
    if (event.key === "Enter") submit();
  });
  sendButton.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the keyboard open
  sendButton.addEventListener("click", submit);
}
