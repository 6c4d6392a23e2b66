/** The field in which a message is typed. */

const COMPOSING = 229;

/**
 * Sends the field's text on Enter or on a click. The field is not in a form, so Enter does nothing else.
 * @param {HTMLInputElement} field
 * @param {HTMLElement} sendButton
 * @param {(text: string) => Promise<boolean>} send Answers whether it was accepted. If not, the text stays.
 */
export function mountComposer(field, sendButton, send) {
  async function submit() {
    const text = field.value;
    if (!text.trim() || !(await send(text))) return;
    // The user may have started typing the next message meanwhile.
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
  }

  field.addEventListener("keydown", (event) => {
    // Ignore the Enter that confirms input-method text. Safari ends composing first, so check the key code too.
    if (event.isComposing || event.keyCode === COMPOSING) return;
    if (event.key === "Enter") submit();
  });
  sendButton.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the keyboard open
  sendButton.addEventListener("click", submit);
}
