// The browser's half of picker.py.

const SCROLLING = ".concordance, .table-room, .suggestions, .similarities";

function replaceHtml(box, html, keepScroll) {
  const scrolled = [...box.querySelectorAll(SCROLLING)].map((part) => [part.scrollLeft, part.scrollTop]);
  const focused = box.contains(document.activeElement) && document.activeElement.dataset.pick;
  box.innerHTML = box.html = html;
  if (!keepScroll) return;
  box.querySelectorAll(SCROLLING).forEach((part, at) => scrolled[at] && part.scrollTo(...scrolled[at]));
  const again = focused && box.querySelector(`[data-pick="${CSS.escape(focused)}"]`);
  if (again) Object.assign(again, { tabIndex: 0 }).focus({ preventScroll: true });
}

export default function ({ parentElement, data, setStateValue }) {
  let box = parentElement.querySelector(".picker");
  if (!box) parentElement.append((box = Object.assign(document.createElement("div"), { className: "picker" })));
  if (box.html !== data.html) replaceHtml(box, data.html, box.place === data.place);
  box.place = data.place;
  if (box.revision !== data.revision) [box.revision, box.picked] = [data.revision, new Set(data.picked)];

  const show = () => {
    for (const item of box.querySelectorAll("[data-pick]")) {
      item.tabIndex = 0;
      item.setAttribute("aria-selected", box.picked.has(item.dataset.pick));
    }
  };
  const toggle = (event) => {
    const value = event.target.closest("[data-pick]")?.dataset.pick;
    if (value === undefined) return;
    event.preventDefault();
    if (data.mode === "click" || !box.picked.delete(value)) {
      box.picked = new Set([...(data.mode === "many" ? box.picked : []), value]);
    }
    show();
    // The time makes every report a change.
    const { revision, subject } = data;
    setStateValue("picked", { revision, subject, values: [...box.picked], time: Date.now() });
  };
  // The second half of a double click would undo the first.
  box.onclick = (event) => event.detail < 2 && getSelection().isCollapsed && toggle(event);
  box.onkeydown = (event) => ["Enter", " "].includes(event.key) && toggle(event);
  show();
}
