// The browser's half of picker.py.

export default function ({ parentElement, data, setStateValue }) {
  let box = parentElement.querySelector(".picker");
  if (!box) parentElement.append((box = Object.assign(document.createElement("div"), { className: "picker" })));
  if (box.html !== data.html) box.innerHTML = box.html = data.html;
  // Within a revision the browser knows best: the server's answer may be a click behind.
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
    if (!box.picked.delete(value)) box.picked = new Set([...(data.many ? box.picked : []), value]);
    show();
    setStateValue("picked", { revision: data.revision, values: [...box.picked] });
  };
  box.onclick = (event) => getSelection().isCollapsed && toggle(event);
  box.onkeydown = (event) => ["Enter", " "].includes(event.key) && toggle(event);
  show();
}
