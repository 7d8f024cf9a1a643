// Shows what live.py sends. Nothing is computed here.
function render({ model, el }) {
  el.classList.add("polyfit-picture");
  el.innerHTML = '<div role="img"><img alt=""><div></div></div><pre role="status"></pre>';
  const [frame, note] = el.children;
  const [still, moving] = frame.children;
  const show = {
    alt: (text) => frame.setAttribute("aria-label", text),
    note: (text) => (note.textContent = text),
    moving: (svg) => (moving.innerHTML = svg),
    still(png) {
      URL.revokeObjectURL(still.src);
      still.src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
    },
  };
  for (const name in show) {
    show[name](model.get(name));
    model.on(`change:${name}`, () => show[name](model.get(name)));
  }
  return () => URL.revokeObjectURL(still.src);
}
export default { render };
