// Sends the user's requests to tool.py, and shows its answers. Names only ever go in as text.
const PIECE = 2 ** 20; // bytes in a message: well below Jupyter's limit of 10 MiB
const PATIENCE = 10_000; // milliseconds

const PAGE = `
  <div class="source">
    <button class="upload">Upload a file…</button>
    <input type="file" hidden>
    <label>or its path <input type="text" class="path" spellcheck="false"></label>
    <button class="load">Load</button>
  </div>
  <div class="choices">
    <label>x <select></select></label>
    <label>y <select></select></label>
    <label class="wide">Predict at x = <input type="text" class="at" placeholder="2.5 10, then Enter"></label>
  </div>
  <div role="status">
    <p class="busy"></p><p class="problem"></p><p class="read"></p><p class="advice"></p>
  </div>`;

// JupyterLab cancels what Enter would do in a text box, so a form would never be submitted.
function onEnter(input, act) {
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) act();
  });
}

function render({ model, el }) {
  el.classList.add("polyfit-panel");
  el.innerHTML = PAGE;
  for (const control of el.querySelectorAll("button, select")) {
    control.dataset.lmSuppressShortcuts = "true"; // or arrows and letters act on the cell
  }
  const part = (selector) => el.querySelector(selector);
  const [file, path, at] = ["[type=file]", ".path", ".at"].map(part);
  const pickers = [...el.querySelectorAll("select")];
  let timer, askedAt;

  function wait(text) {
    part(".busy").textContent = text;
    clearTimeout(timer);
    if (!text) return;
    const more = " A large file can take a minute. If the kernel has restarted, run all cells.";
    timer = setTimeout(() => part(".busy").append(more), PATIENCE);
  }

  function ask(request) {
    wait("Working…");
    model.send(request);
  }

  async function upload(chosen) {
    wait(`Reading ${chosen.name}…`);
    const about = { upload: chosen.name, size: chosen.size, start: 0 };
    if (!chosen.size || chosen.size > model.get("max_bytes")) return model.send(about);
    const bytes = await chosen.arrayBuffer();
    for (let start = 0; start < chosen.size; start += PIECE) {
      model.send({ ...about, start }, undefined, [bytes.slice(start, start + PIECE)]);
    }
  }

  function show() {
    const view = model.get("view");
    const named = (text) => (text && view.name ? `${view.name}: ${text}` : text);
    wait("");
    part(".problem").textContent = view.read ? view.problem : named(view.problem);
    part(".read").textContent = named(view.read);
    part(".advice").textContent = view.advice;
    if (document.activeElement !== at) at.value = view.at;
    askedAt = view.at;
    pickers.forEach((picker, k) => {
      picker.replaceChildren(...view.options.map(([i, name]) => new Option(name, i)));
      picker.value = view.columns[k];
    });
  }

  part(".upload").onclick = () => file.click();
  file.onchange = () => {
    const [chosen] = file.files;
    file.value = ""; // or choosing the same file again, once it is mended, would do nothing
    if (!chosen) return;
    upload(chosen).catch(() => {
      wait("");
      part(".problem").textContent = `The browser cannot read ${chosen.name}. Choose it again.`;
    });
  };
  const load = () => (path.value.trim() ? ask({ path: path.value }) : path.focus());
  part(".load").onclick = load;
  onEnter(path, load);
  for (const picker of pickers) {
    picker.onchange = () => ask({ columns: pickers.map((p) => Number(p.value)) });
  }
  at.onchange = () => at.value !== askedAt && ask({ at: (askedAt = at.value) });
  onEnter(at, at.onchange);
  show();
  model.on("change:view", show);
  return () => clearTimeout(timer);
}
export default { render };
