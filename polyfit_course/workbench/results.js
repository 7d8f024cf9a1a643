// Shows the formula and the predictions, and saves the files that tool.py sends.
const PAGE = `
  <p><code></code></p>
  <p class="problem"></p>
  <div class="takeaway">
    <table><thead><tr><th>x<th>predicted y<th>kind</thead><tbody></tbody></table>
    <div>
      <div class="formula" role="group" aria-label="Copy the formula">
        Copy for <button>Python</button> <button>a spreadsheet, x in A2</button>
      </div>
      <div class="downloads" role="group" aria-label="Download">
        Download
        <button value="csv">predictions (CSV)</button>
        <button value="png">figure (PNG)</button>
        <button value="svg">figure (SVG)</button>
      </div>
      <p role="status"></p>
    </div>
  </div>`;
const TYPES = { csv: "text/csv", svg: "image/svg+xml", png: "image/svg+xml" };

// The browser has fonts for every script, which matplotlib has not.
async function toPng(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

async function save(name, kind, bytes) {
  const blob = new Blob([bytes], { type: TYPES[kind] });
  const href = URL.createObjectURL(kind === "png" ? await toPng(blob) : blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function render({ model, el }) {
  el.classList.add("polyfit-panel", "polyfit-results");
  el.innerHTML = PAGE;
  for (const button of el.querySelectorAll("button")) {
    button.dataset.lmSuppressShortcuts = "true"; // or Enter acts on the cell
  }
  const part = (selector) => el.querySelector(selector);
  const status = part("[role=status]");

  function show() {
    const { python, caution, rows = [] } = model.get("view");
    el.hidden = !python;
    status.textContent = "";
    part("code").textContent = python;
    part(".problem").textContent = caution;
    part("table").hidden = !rows.length;
    part("tbody").replaceChildren();
    for (const cells of rows) {
      const row = part("tbody").insertRow();
      row.className = cells.at(-1);
      for (const cell of cells) row.insertCell().textContent = cell;
    }
  }

  el.querySelectorAll(".formula button").forEach((button, k) => {
    button.onclick = async () => {
      const text = model.get("view")[["python", "sheet"][k]];
      part("code").textContent = text;
      try {
        await navigator.clipboard.writeText(text);
        status.textContent = "Copied.";
      } catch {
        getSelection().selectAllChildren(part("code")); // a page without https has no clipboard
        status.textContent = "Press Ctrl+C to copy.";
      }
    };
  });

  // Other views of this output get the file too. Only the one that asked saves it.
  let waiting = 0;
  for (const button of el.querySelectorAll(".downloads button")) {
    button.onclick = () => {
      waiting += 1;
      status.textContent = "Asking the kernel for the file…";
      model.send({ download: button.value });
    };
  }
  model.on("msg:custom", ({ name, kind }, [bytes]) => {
    if (!waiting) return;
    waiting -= 1;
    save(name, kind, bytes).then(
      () => (status.textContent = `Sent ${name} to your downloads.`),
      (error) => (status.textContent = `The browser could not save ${name}. ${error}`),
    );
  });
  show();
  model.on("change:view", show);
}
export default { render };
