// Makes one action of the visitor count once. It runs with every page, and installs itself the first time.
if (!window.hermitFrame) {
  window.hermitFrame = true;

  // Streamlit adds an entry to the history whenever the address changes, which one action may do several times.
  // Back would then stop at addresses that nobody saw. So only the first change after an action adds an entry.
  let acted = false;
  for (const action of ["pointerdown", "keydown", "click", "change", "drop"]) {
    addEventListener(action, () => (acted = true), true);
  }
  addEventListener("popstate", () => (acted = false), true);
  const push = history.pushState.bind(history);
  history.pushState = (...entry) => {
    if (acted) push(...entry);
    else history.replaceState(...entry);
    acted = false;
  };

  // The second half of a double click would act again, and perhaps on whatever has moved under the pointer.
  const once = '[data-testid="stButton"], [data-testid="stFormSubmitButton"], .st-key-corrections';
  const repeatable = ".st-key-keep-undo, .st-key-keep-redo, .st-key-lesson";
  const ignoreRepeat = (event) => {
    if (event.detail < 2 || !event.target.closest(once) || event.target.closest(repeatable)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignoreRepeat, true);
}
