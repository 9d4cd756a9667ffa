// Text that has been typed into a field but not yet entered. It is entered when the page goes away, so none is lost.

let field = null;

export const isBeingTyped = (input) => input === field;

export function enterTypedText() {
  field?.dispatchEvent(new Event("change", { bubbles: true }));
}

export function startTyping() {
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("input", (event) => event instanceof InputEvent && (field = event.target));
  for (const type of ["change", "focusout"]) listen(type, ({ target }) => target === field && (field = null));
  document.addEventListener("visibilitychange", () => document.hidden && enterTypedText());
}
